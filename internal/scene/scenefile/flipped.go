package scenefile

import (
	"fmt"

	"github.com/throng-crowd/throng/internal/scene"
)

const turnThem = `recalculate their normals in your editor, or mark their meshes "flip" in scene.markup`

// tally sorts a level's shells.
type tally struct {
	inward, outward      int // closed ones
	inwardArea, area     float64
	oneSided             float64 // area
	net, seen, enclosure float64 // of those with a back: area up less area down, both together, and the volume under their tops
	sheet                *shell  // the largest that has a back, is open and faces down
	rightWayUp           bool    // whether all the others, together, are
}

func tallyOf(shells []*shell, floor float64) (t tally) {
	var restNet float64
	for _, s := range shells {
		t.area, t.oneSided = t.area+s.area, t.oneSided+s.oneSided
		if s.closed() && s.volume < 0 {
			t.inward, t.inwardArea = t.inward+1, t.inwardArea+s.area
		} else if s.closed() {
			t.outward++
		}
		if s.oneSided < s.area/2 {
			continue
		}
		t.net, t.seen, restNet = t.net+s.net.Y, t.seen+s.seen, restNet+s.net.Y
		t.enclosure += s.volume + s.net.Y*(s.anchor.Y-floor)
		if s.facesDown() && (t.sheet == nil || s.seen > t.sheet.seen) {
			t.sheet = s
		}
	}
	if t.sheet != nil {
		restNet -= t.sheet.net.Y
		t.rightWayUp = t.outward > t.inward || restNet > 0.5*(t.seen-t.sheet.seen) && restNet > 0
	}
	return t
}

// flipped looks for a level that is inside out. That alone is no fault: an interior faces inwards too.
// But an interior is one room, however winding, and has as much floor as ceiling.
func (v *survey) flipped(s *scene.Scene, shells []*shell, settings scene.Settings) *finding {
	t := tallyOf(shells, v.low[axisY])
	whole := func(evidence string, sure bool) *finding {
		return &finding{"the level's faces seem to be flipped: " + evidence, setting("flip", settings.Flip == nil || !*settings.Flip), sure}
	}
	up, down := t.net > 0.1*t.seen, t.net < -0.1*t.seen
	inward := t.inward >= 2 && t.inward > 3*t.outward && t.inwardArea > 0.2*t.area && (t.inward > 2 || t.inwardArea > 0.99*t.area)
	switch {
	case down && t.rightWayUp && t.sheet.seen > 0.2*v.seen[axisY]:
		return flippedSheet(s, t.sheet, t.sheet.lowest < v.low[axisY]+0.5)
	case inward && up:
		return &finding{cause: fmt.Sprintf("its ground is right, but the faces of %d of its solids are flipped, so people may appear inside them", t.inward), cure: turnThem}
	case inward:
		return whole(fmt.Sprintf("%d of its %d solids are inside out", t.inward, t.inward+t.outward), t.oneSided > t.area/2)
	case up || !down && t.enclosure >= 0:
		return nil
	}
	asItIs, turned := standingRoom(s, v)
	switch {
	case turned > 1.5*asItIs && down:
		return whole("most of its ground faces down (or it is upside down, which \"up\": \"-y\" cures)", true)
	case turned > 1.5*asItIs:
		return whole("most of its floors face down, and the rest lie inside solids", true)
	case opposesNormals(s):
		return whole("they wind against their own normals", true)
	case turned > 1.05*asItIs:
		return whole("it has more floor on their backs than on their fronts", false)
	}
	return nil
}

func flippedSheet(s *scene.Scene, sheet *shell, isGround bool) *finding {
	name := s.Meshes[sheet.mesh].Name
	f := &finding{
		cause: fmt.Sprintf("%s is flipped: %.0f m² of it face down with nothing beneath, so nobody can stand there", partOf(name), sheet.seen),
		cure:  "flip its normals in your editor",
		sure:  isGround,
	}
	if name != "" {
		f.cure += fmt.Sprintf(`, or set "markup": {%q: {"flip": true}} under "scene" in the world file`, name)
	}
	return f
}

// flippedSolids looks for single solids that are inside out in a level that is otherwise right.
func flippedSolids(s *scene.Scene, shells []*shell) *finding {
	const notable = 0.03 // of the floor; a sound level may have a few small cavities
	var largest *shell
	count, lost, all := 0, 0.0, 0.0
	for _, solid := range shells {
		if all += solid.seen; solid.oneSided > 0 && solid.insideOut() {
			if count, lost = count+1, lost+solid.seen; largest == nil || solid.seen > largest.seen {
				largest = solid
			}
		}
	}
	if lost <= notable*all {
		return nil
	}
	return &finding{
		cause: fmt.Sprintf("the faces of %d of its solids are flipped, so nobody can stand on them, the largest being %s", count, partOf(s.Meshes[largest.mesh].Name)),
		cure:  turnThem,
	}
}
