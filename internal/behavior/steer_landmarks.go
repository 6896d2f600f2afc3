package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

// landmark is a place to which people know the way from everywhere, so that it can pull them.
type landmark struct {
	place  int32 // or none, if it stands for the nearest of several, and has only points
	points []navmesh.Point
	middle geom.Vec2
	extent float32       // all of it lies this near to its middle, metres
	rings  [][]geom.Vec2 // its outline
}

// landmarksAt returns the numbers of the landmarks for some places, and makes those that are new.
func (c *compiler) landmarksAt(places []int32) (marks []int32) {
	d := c.useDispersal()
	for _, i := range places {
		mark := slices.IndexFunc(d.landmarks, func(l landmark) bool { return l.place == i })
		if mark < 0 {
			mark, d.landmarks = len(d.landmarks), append(d.landmarks, newLandmark(i, &c.Places.Places[i]))
		}
		marks = append(marks, int32(mark))
	}
	return marks
}

// landmarkOfAny returns the number of a landmark that is whichever of the places is nearest, so that one search serves for all.
func (c *compiler) landmarkOfAny(places []int32) int32 {
	d, all := c.useDispersal(), landmark{place: none}
	for _, i := range places {
		all.points = append(all.points, newLandmark(i, &c.Places.Places[i]).points...)
	}
	mark := slices.IndexFunc(d.landmarks, all.sameAs)
	if mark < 0 {
		mark, d.landmarks = len(d.landmarks), append(d.landmarks, all)
	}
	return int32(mark)
}

func (l landmark) sameAs(other landmark) bool {
	return l.place == other.place && slices.Equal(l.points, other.points)
}

func newLandmark(i int32, pl *place.Place) landmark {
	const most = 12 // points: each makes every later question dearer
	l := landmark{place: i, middle: pl.Middle.Flat(), rings: pl.Rings()}
	for k := 0; k < len(pl.Goals); k += (len(pl.Goals) + most - 1) / most {
		l.points = append(l.points, pl.Goals[k])
		l.extent = max(l.extent, pl.Goals[k].Pos.Flat().Dist(l.middle))
	}
	for _, corner := range slices.Concat(l.rings...) {
		l.extent = max(l.extent, corner.Dist(l.middle))
	}
	return l
}

// openLandmarks gives each landmark that has none its destination.
func (r *Runner) openLandmarks() {
	var fresh []int
	var points [][]navmesh.Point
	for mark, to := range r.visitors.to {
		if to == nil {
			fresh, points = append(fresh, mark), append(points, r.dispersal.landmarks[mark].points)
		}
	}
	for i, to := range r.crowd.NewDestinations(points...) {
		r.visitors.to[fresh[i]] = to
	}
}

func (t *thought) landmarkPlace(mark int32) *place.Place {
	return t.place(t.dispersal.landmarks[mark].place)
}

func (t *thought) destination(mark int32) *crowd.Destination { return t.visitors.to[mark] }

// bearing returns how the route to a landmark starts and how long it is, as far as the thinker knows
// of closures, if it is no longer than within. In an area both are zero.
func (t *thought) bearing(mark int32, within float32) (way geom.Vec2, metres float32, ok bool) {
	l := &t.dispersal.landmarks[mark]
	off := l.middle.Sub(t.at.Pos.Flat()).Len()
	if off-l.extent > within {
		return way, 0, false
	}
	if pl := t.place(l.place); off <= l.extent && pl.IsArea() && pl.Contains(t.at.Pos) {
		return way, 0, true
	}
	way, metres, ok = t.destination(mark).BearingIn(t.crowd.ViewOf(t.slot), t.at)
	return way, metres, ok && metres <= within
}

// isBy reports whether a landmark, which may be none, is so near on foot.
func (t *thought) isBy(mark int32, within float32) bool {
	if mark == none {
		return false
	}
	_, _, ok := t.bearing(mark, within)
	return ok
}

// wayToNearest returns how the route to the nearest of some landmarks starts, or zero if there is none.
func (t *thought) wayToNearest(marks []int32) (nearest geom.Vec2) {
	least := float32(anyDistance)
	for _, mark := range marks {
		if way, metres, ok := t.bearing(mark, least); ok {
			nearest, least = way, metres
		}
	}
	return nearest
}

const anyDistance = 1e30
