//go:build !amd64 || purego

package scene

func enteredBoxes(n *node, r *ray, distances *[lanes]float32) uint32 {
	return enteredBoxesPortable(n, r, distances)
}

func facedTriangles(p *pack, r *ray) uint32 { return facedTrianglesPortable(p, r) }
