package scene

// enteredBoxesPortable returns a bit for each child whose box the ray enters, and the distances at which it does.
func enteredBoxesPortable(n *node, r *ray, distances *[lanes]float32) (entered uint32) {
	for lane := range lanes {
		near, far := float32(0), r.far
		for axis := range 3 {
			if t := (n.planes[r.enter[axis]][lane] - r.origin[axis]) * r.inverse[axis]; t > near {
				near = t
			}
			if t := (n.planes[r.leave[axis]][lane] - r.origin[axis]) * r.inverse[axis]; t < far {
				far = t
			}
		}
		if distances[lane] = near; near <= far {
			entered |= 1 << lane
		}
	}
	return entered
}

// facedTrianglesPortable returns a bit for each triangle that the ray's line may cross.
// Rounding can turn an edge function to zero, but never change its sign, so none is missed.
func facedTrianglesPortable(p *pack, r *ray) (faced uint32) {
	for lane := range lanes {
		ax, ay, _ := r.sheared(&p[0], lane)
		bx, by, _ := r.sheared(&p[1], lane)
		cx, cy, _ := r.sheared(&p[2], lane)
		first := float32(cx*by) - float32(cy*bx)
		second := float32(ax*cy) - float32(ay*cx)
		third := float32(bx*ay) - float32(by*ax)
		if first >= 0 && second >= 0 && third >= 0 || first <= 0 && second <= 0 && third <= 0 {
			faced |= 1 << lane
		}
	}
	return faced
}
