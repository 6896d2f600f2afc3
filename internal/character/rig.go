package character

import (
	"math"

	"github.com/throng-crowd/throng/internal/scene/gltf/asset"
)

// rig puts all of a file's skins, and the meshes that hang from its nodes, in one bind pose.
type rig struct {
	*asset.File
	hierarchy []int
	bind      []asset.Transform   // by node
	skins     [][]asset.Transform // by skin and joint: from the mesh to the bind pose
	moves     []bool              // by node: whether it is a joint, or some clip animates it
	bones     []int               // the node of each bone
}

func newRig(file *asset.File) (*rig, error) {
	r := &rig{File: file, hierarchy: file.Hierarchy(), bind: make([]asset.Transform, len(file.Nodes)), moves: make([]bool, len(file.Nodes))}
	bound := make([]bool, len(file.Nodes))
	r.hang(bound)
	for skin := range file.Skins {
		if err := r.addSkin(skin, bound); err != nil {
			return nil, err
		}
	}
	r.hang(bound)
	for _, animation := range file.Animations {
		for _, channel := range animation.Channels {
			if node := channel.Target.Node; node != nil {
				r.moves[*node] = true
			}
		}
	}
	return r, nil
}

func invertible(t asset.Transform) bool {
	size := math.Abs(t.Determinant())
	return size > 1e-60 && size < 1e60
}

// hang places each node that no skin binds as it rests on its parent.
func (r *rig) hang(bound []bool) {
	for _, node := range r.hierarchy {
		if bound[node] {
			continue
		}
		local := r.Local(node)
		if !invertible(local) { // scaled to nothing until some clip shows it
			local, r.moves[node] = asset.Identity, true
		}
		if r.bind[node] = local; r.Parents[node] >= 0 {
			r.bind[node] = r.bind[r.Parents[node]].Times(local)
		}
	}
}

// addSkin binds a skin's joints as its own matrices have them, which need not be how the nodes rest.
// One joint anchors the rest: one that an earlier skin has bound, if there is any.
func (r *rig) addSkin(skin int, bound []bool) error {
	inverses, err := r.InverseBinds(skin)
	if err != nil {
		return err
	}
	nodes, anchor := r.Skins[skin].Joints, 0
	for joint, node := range nodes {
		if !invertible(inverses[joint]) {
			inverses[joint] = r.bind[node].Inverse()
		}
		if bound[node] && !bound[nodes[anchor]] {
			anchor = joint
		}
	}
	carriers := make([]asset.Transform, len(nodes))
	for joint, node := range nodes {
		if !bound[node] {
			r.bind[node] = r.bind[nodes[anchor]].Times(inverses[anchor]).Times(inverses[joint].Inverse())
		}
		bound[node], r.moves[node], carriers[joint] = true, true, r.bind[node].Times(inverses[joint])
	}
	r.skins = append(r.skins, carriers)
	return nil
}

// mover returns the node whose motion a rigid mesh follows.
func (r *rig) mover(node int) int {
	for !r.moves[node] && r.Parents[node] >= 0 {
		node = r.Parents[node]
	}
	return node
}

// choose makes bones of the nodes that carry vertices and of those that they hang from.
// It returns each node's bone, or −1.
func (r *rig) choose(carries []bool) []int {
	for i := len(r.hierarchy) - 1; i >= 0; i-- {
		if node := r.hierarchy[i]; carries[node] && r.Parents[node] >= 0 {
			carries[r.Parents[node]] = true
		}
	}
	boneOf := make([]int, len(r.Nodes))
	for _, node := range r.hierarchy {
		if boneOf[node] = -1; carries[node] {
			boneOf[node], r.bones = len(r.bones), append(r.bones, node)
		}
	}
	return boneOf
}
