package behavior

import (
	"encoding/binary"
	"slices"

	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/hazard"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// redraw gives a body the chart of what its person knows. Nobody shuns a danger that they stand in,
// since they must be able to walk out; of a hazard they then shun what lies further in.
func (r *Runner) redraw(slot int32) {
	a, at := r.aware, r.crowd.At(slot)
	a.zones = a.zones[:0]
	for _, i := range r.standing.Closed {
		if r.knowsClosed(slot, i) {
			a.zones = append(a.zones, r.areas[r.places.Places[i].Name].zone)
		}
	}
	closures := len(a.zones)
	r.shun(slot, knowledge.Hazard, at)
	hazards := len(a.zones)
	r.shun(slot, knowledge.Dangerous, at)
	a.key = binary.AppendUvarint(a.key[:0], uint64(closures))
	for _, zone := range a.zones {
		a.key = binary.AppendUvarint(a.key, uint64(zone))
	}
	c := a.charts[string(a.key)]
	if c == nil {
		c = &chart{wary: r.crowd.View(a.zones), hemmed: r.crowd.View(a.zones[:hazards]), bold: r.crowd.View(a.zones[:closures])}
		a.charts[string(a.key)] = c
	}
	a.of[slot].chart, a.of[slot].hemmed = c, len(a.zones) > hazards && r.isHemmedIn(slot, c.wary)
	r.useChart(slot)
}

// shun adds the zones of a body's dangers of one kind to those that are being drawn.
func (r *Runner) shun(slot int32, kind knowledge.Kind, from navmesh.Point) {
	for _, f := range r.facts(slot) {
		if f.Kind != kind {
			continue
		}
		if zone, ok := r.dangerZone(f, from); ok {
			r.aware.zones = append(r.aware.zones, zone)
		}
	}
}

func (r *Runner) dangerZone(f knowledge.Fact, from navmesh.Point) (zone int, ok bool) {
	switch f.Kind {
	case knowledge.Hazard:
		return r.outbreak(f.Name).Zone(f.Stage, from)
	case knowledge.Dangerous:
		a := r.areas[f.Name]
		return a.zone, !a.holds(from)
	}
	return 0, false
}

func (a *area) holds(p navmesh.Point) bool {
	_, ok := slices.BinarySearch(a.polys, p.Poly)
	return ok
}

// useChart gives a body the view that suits its state. It writes only that body, so a thought may call it.
func (r *Runner) useChart(slot int32) {
	if r.aware != nil && r.aware.of[slot].chart != nil {
		r.crowd.SetView(slot, r.viewFor(slot, r.states[r.minds[slot].current].seeksSafety()))
	}
}

// viewFor returns the view by which a body finds its way to safety, or else to any other goal.
func (r *Runner) viewFor(slot int32, safety bool) *crowd.View {
	if r.aware == nil || r.aware.of[slot].chart == nil {
		return nil
	}
	switch w := &r.aware.of[slot]; {
	case r.dares(slot) || w.venturing:
		return w.chart.bold
	case w.hemmed && safety:
		return w.chart.hemmed
	default:
		return w.chart.wary
	}
}

// venture lets the thinker walk straight to a point in sight that its chart shuns, if no step of the way is in danger.
// Charts round a hazard up, so somebody who has stepped clear of it may still be in what they shun.
func (t *thought) venture(to navmesh.Point, inSight bool) {
	if t.aware == nil || t.aware.of[t.slot].chart == nil {
		return
	}
	w := &t.aware.of[t.slot]
	if ventures := inSight && w.chart.wary.Mesh().Closed(to) && t.isSafeLine(to); ventures != w.venturing {
		w.venturing = ventures
		t.useChart(t.slot)
		t.mesh = t.believedMesh()
	}
}

func (t *thought) isSafeLine(to navmesh.Point) bool {
	steps := float32(1 + geom.Floor(t.at.Pos.Dist(to.Pos))) // of under a metre
	for i := float32(1); i <= steps; i++ {
		if p, _ := t.Runner.mesh.Ray(t.at, t.at.Pos.Flat().Lerp(to.Pos.Flat(), i/steps)); t.fears(t.slot, p, false) {
			return false
		}
	}
	return true
}

// believedMesh returns the mesh as the thinker takes it to be.
func (t *thought) believedMesh() *navmesh.Mesh {
	if v := t.crowd.ViewOf(t.slot); v != nil {
		return v.Mesh().For(t.at)
	}
	return t.crowd.Mesh().For(t.at)
}

// liesInTheWay reports whether a body's route leads into what a fact tells it to keep out of.
func (r *Runner) liesInTheWay(slot int32, f knowledge.Fact) bool {
	from := r.crowd.At(slot)
	if r.crowd.Status(slot) != crowd.Walking && r.crowd.Status(slot) != crowd.Stuck {
		return false
	}
	zone, ok := r.dangerZone(f, from)
	ok = ok && !r.dares(slot)
	if a := r.areas[f.Name]; f.Kind == knowledge.Closed {
		if r.minds[slot].memory.place == a.place {
			return true
		}
		zone, ok = a.zone, !a.holds(from)
	}
	var room [16]geom.Vec3
	for _, corner := range r.crowd.Path(slot, room[:0]) {
		if !ok {
			break
		}
		if _, enters := r.mesh.Enters(from, corner.Flat(), zone); enters {
			return true
		}
		from, _ = r.mesh.Ray(from, corner.Flat())
		ok = from.Pos.Flat().Dist(corner.Flat()) < 0.5
	}
	return false
}

// clearance returns the metres from a point to the nearest hazard that a body's person knows of, or to its margin.
// It is negative within that.
func (r *Runner) clearance(slot int32, p navmesh.Point, toMargin bool) float32 {
	least := nowhereNear
	for _, f := range r.facts(slot) {
		if f.Kind != knowledge.Hazard {
			continue
		}
		o := r.outbreak(f.Name)
		metres := o.Metres(p) - o.Front
		if toMargin {
			metres -= float32(o.Margin)
		} else if metres == nowhereNear {
			metres = o.landmark.Distance(p.Pos)
		}
		least = min(least, metres)
	}
	return least
}

// fears reports whether a body's person takes a point to be dangerous. Whoever is already afraid wants more room.
func (r *Runner) fears(slot int32, p navmesh.Point, afraid bool) bool {
	if metres := r.clearance(slot, p, true); metres <= 0 || afraid && metres < hazard.Relief {
		return true
	}
	return slices.ContainsFunc(r.facts(slot), func(f knowledge.Fact) bool { return f.Kind == knowledge.Dangerous && r.areas[f.Name].holds(p) })
}
