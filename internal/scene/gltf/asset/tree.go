package asset

import "slices"

// arrange finds each node's parent and the order of the default scene. It refuses what is not a tree.
func (f *File) arrange() error {
	f.Parents = slices.Repeat([]int{-1}, len(f.Nodes))
	for parent, node := range f.Nodes {
		for _, child := range node.Children {
			if f.Parents[child] >= 0 {
				return f.damagedf("%s has two parents", f.NodeLabel(child))
			}
			f.Parents[child] = parent
		}
	}
	if len(f.Hierarchy()) != len(f.Nodes) {
		return f.damagedf("one of its nodes is its own ancestor")
	}
	f.Order = f.beneath(f.shownRoots())
	return nil
}

// Hierarchy returns every node, in a scene or not, each before its children.
func (f *File) Hierarchy() []int { return f.beneath(f.roots()) }

func (f *File) roots() (roots []int) {
	for node, parent := range f.Parents {
		if parent < 0 {
			roots = append(roots, node)
		}
	}
	return roots
}

func (f *File) shownRoots() []int {
	if f.Scene != nil && len(f.Scenes) > 0 {
		return f.Scenes[*f.Scene].Nodes
	}
	for _, s := range f.Scenes {
		if len(s.Nodes) > 0 {
			return s.Nodes
		}
	}
	return f.roots()
}

func (f *File) beneath(roots []int) (order []int) {
	seen := make([]bool, len(f.Nodes))
	stack := slices.Clone(roots)
	slices.Reverse(stack)
	for len(stack) > 0 {
		node := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[node] {
			continue
		}
		seen[node], order = true, append(order, node)
		for _, child := range slices.Backward(f.Nodes[node].Children) {
			stack = append(stack, child)
		}
	}
	return order
}

// NodeLabel names a node in a message.
func (f *File) NodeLabel(node int) string { return label("node", node, f.Nodes[node].Name) }

// Invisible reports whether the file itself hides the node, and so its children.
func (f *File) Invisible(node int) bool {
	shown := struct{ Visible bool }{true}
	Extension(f.Nodes[node].Extensions, "KHR_node_visibility", &shown)
	return !shown.Visible
}

// Local returns a node's transform within its parent.
func (f *File) Local(node int) Transform {
	n := f.Nodes[node]
	if matrix := n.MatrixOrDefault(); fromColumns(matrix[:]) != Identity {
		return fromColumns(matrix[:])
	}
	return Compose(n.Translation, n.RotationOrDefault(), n.Scale)
}

// Rest returns every node's transform within the scene, before any animation.
func (f *File) Rest() []Transform {
	world := make([]Transform, len(f.Nodes))
	for _, node := range f.Hierarchy() {
		if world[node] = f.Local(node); f.Parents[node] >= 0 {
			world[node] = world[f.Parents[node]].Times(world[node])
		}
	}
	return world
}

// InverseBinds returns, for each of a skin's joints, the transform from the mesh to that joint.
func (f *File) InverseBinds(skin int) ([]Transform, error) {
	s := f.Skins[skin]
	binds := slices.Repeat([]Transform{Identity}, len(s.Joints))
	if s.InverseBindMatrices == nil {
		return binds, nil
	}
	matrices, err := f.Array(*s.InverseBindMatrices, 16, len(binds))
	if err != nil {
		return nil, err
	}
	for i := range binds {
		binds[i] = fromColumns(matrices.At(i))
	}
	return binds, nil
}
