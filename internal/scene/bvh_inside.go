package scene

import "github.com/throng-crowd/throng/internal/geom"

// escape is what a path from a point out of the level says of that point.
type escape uint8

const (
	unobstructed escape = iota // it met no face from behind, so no solid surrounds the point
	undecided                  // it left no more solids than it had entered
	enclosed                   // it left a solid that it had not entered
)

// The probing directions lie off the axes, along which levels' edges run.
var (
	upwards  = geom.Vec3{X: 0.0013, Y: 1, Z: 0.0021}.Unit()
	sideways = func() (around [8]geom.Vec3) {
		for i := range around {
			around[i] = geom.Facing(0.3 + 0.7854*float32(i)).At(0.0007).Unit()
		}
		return around
	}()
)

// Inside reports whether p lies in a solid: one that is closed, has no bottom, is sunk in the ground
// or overlaps others. The space under a one-sided roof, and a room whose faces point in, are outside.
//
// Levels are not watertight, so no single ray can tell. It takes the majority of nine paths, up
// and to the sides, and any open way out at the side decides for outside.
func (b *BVH) Inside(p geom.Vec3) bool {
	if _, covered := b.Cast(p, upwards, infinity); !covered {
		return false
	}
	votes := 0
	for _, dir := range sideways {
		switch b.escape(p, dir) {
		case unobstructed:
			return false
		case enclosed:
			votes++
		}
	}
	if b.escape(p, upwards) == enclosed {
		votes++
	}
	return 2*votes > len(sideways)+1
}

// escape counts the solids that a path leaves and enters. Where it meets rising ground it follows
// the slope, since ground is a sheet: going under it would count as entering a solid that never ends.
func (b *BVH) escape(from, dir geom.Vec3) escape {
	const legs, gentle, clearance = 6, 0.5, 0.02
	var room [32]crossing
	// Most paths from within a solid are settled by its own wall, and need not cross the whole town.
	first := b.nearestCrossings(from, dir, room[:2])
	if len(first) == 0 {
		return unobstructed
	} else if first[0].back && (len(first) == 1 || !together(first[0].distance, first[1].distance)) {
		return enclosed
	}
	left, result := 0, unobstructed
leg:
	for range legs {
		crossings := b.nearestCrossings(from, dir, room[:])
		for i := range crossings {
			c := &crossings[i]
			// Faces that coincide, as where two solids touch, count together.
			last := i+1 == len(crossings) || !together(c.distance, crossings[i+1].distance)
			alone := last && (i == 0 || !together(crossings[i-1].distance, c.distance))
			if c.back {
				left, result = left+1, undecided
			} else if hit := b.hit(from, dir, c); alone && hit.Normal.Y > gentle {
				from = hit.At.Sub(dir.Scale(min(clearance, c.distance/2)))
				dir = dir.Sub(hit.Normal.Scale(dir.Dot(hit.Normal) - clearance)).Unit()
				continue leg
			} else {
				left--
			}
			if last && left > 0 {
				return enclosed
			}
		}
		return result
	}
	return undecided
}

// nearestCrossings returns as many of a ray's crossings as there is room for, nearest first.
func (b *BVH) nearestCrossings(from, dir geom.Vec3, room []crossing) []crossing {
	var w walk
	var c crossing
	count := 0
	w.start(from, dir, infinity)
	for w.next(b) {
		if !w.cross(&b.packs[w.pack], &c) {
			continue
		}
		count = min(count+1, len(room))
		i := count - 1
		for ; i > 0 && room[i-1].distance > c.distance; i-- {
			room[i] = room[i-1]
		}
		if room[i] = c; count == len(room) {
			w.far = room[count-1].distance
		}
	}
	return room[:count]
}
