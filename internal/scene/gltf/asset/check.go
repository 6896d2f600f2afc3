package asset

import (
	"maps"
	"slices"

	"github.com/qmuntal/gltf"
)

// checker keeps the first broken reference.
type checker struct {
	*File
	kind  string // of the thing being checked
	index int
	err   error
}

func each[T any](c *checker, kind string, list []*T, check func(*T)) {
	for i, item := range list {
		c.kind, c.index = kind, i
		if c.present(item != nil) && check != nil {
			check(item)
		}
	}
}

func (c *checker) present(ok bool) bool {
	if !ok && c.err == nil {
		c.err = c.damagedf("%s %d is null, or holds a null", c.kind, c.index)
	}
	return ok
}

// refers checks an index, if there is one, into a list of the given length.
func (c *checker) refers(kind string, index *int, length int) {
	if index != nil && (*index < 0 || *index >= length) && c.err == nil {
		c.err = c.damagedf("%s %d refers to %s %d, but there are %d", c.kind, c.index, kind, *index, length)
	}
}

func (c *checker) accessor(index *int) { c.refers("accessor", index, len(c.Accessors)) }
func (c *checker) view(index *int)     { c.refers("buffer view", index, len(c.BufferViews)) }

func (c *checker) nodes(indices []int) {
	for _, index := range indices {
		c.refers("node", &index, len(c.Nodes))
	}
}

func (f *File) checkReferences() error {
	c := &checker{File: f, kind: "document"}
	if len(f.Scenes) > 0 {
		c.refers("scene", f.Scene, len(f.Scenes))
	}
	each(c, "buffer", f.Buffers, nil)
	each(c, "material", f.Materials, nil)
	each(c, "buffer view", f.BufferViews, func(v *gltf.BufferView) { c.refers("buffer", &v.Buffer, len(f.Buffers)) })
	each(c, "image", f.Images, func(i *gltf.Image) { c.view(i.BufferView) })
	each(c, "texture", f.Textures, nil)
	each(c, "scene", f.Scenes, func(s *gltf.Scene) { c.nodes(s.Nodes) })
	each(c, "accessor", f.Accessors, func(a *gltf.Accessor) {
		if c.view(a.BufferView); a.Sparse != nil {
			c.view(&a.Sparse.Indices.BufferView)
			c.view(&a.Sparse.Values.BufferView)
		}
	})
	each(c, "node", f.Nodes, func(n *gltf.Node) {
		c.nodes(n.Children)
		c.refers("mesh", n.Mesh, len(f.Meshes))
		c.refers("skin", n.Skin, len(f.Skins))
	})
	each(c, "skin", f.Skins, func(s *gltf.Skin) {
		c.nodes(s.Joints)
		c.accessor(s.InverseBindMatrices)
	})
	each(c, "mesh", f.Meshes, c.mesh)
	each(c, "animation", f.Animations, c.animation)
	return c.err
}

func (c *checker) mesh(m *gltf.Mesh) {
	for _, p := range m.Primitives {
		if !c.present(p != nil) {
			return
		}
		c.accessor(p.Indices)
		c.refers("material", p.Material, len(c.Materials))
		for _, attributes := range append([]gltf.PrimitiveAttributes{p.Attributes}, p.Targets...) {
			for _, index := range slices.Sorted(maps.Values(attributes)) {
				c.accessor(&index)
			}
		}
	}
}

func (c *checker) animation(a *gltf.Animation) {
	if !c.present(!slices.Contains(a.Samplers, nil) && !slices.Contains(a.Channels, nil)) {
		return
	}
	for _, sampler := range a.Samplers {
		c.accessor(&sampler.Input)
		c.accessor(&sampler.Output)
	}
	for _, channel := range a.Channels {
		c.refers("sampler", &channel.Sampler, len(a.Samplers))
		c.refers("node", channel.Target.Node, len(c.Nodes))
	}
}
