//go:build !purego

package scene

// These are the portable functions in SSE, which every amd64 processor has.

//go:noescape
func enteredBoxes(n *node, r *ray, distances *[lanes]float32) uint32

//go:noescape
func facedTriangles(p *pack, r *ray) uint32
