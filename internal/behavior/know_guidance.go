package behavior

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/knowledge"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/person"
)

// Tell gives guidance to everybody whom hears accepts.
func (r *Runner) Tell(g *knowledge.Guidance, hears func(kind int, at geom.Vec3) bool) {
	r.awaken()
	for slot := range int32(len(r.minds)) {
		if m := &r.minds[slot]; m.id != 0 && hears(m.person.Kind, r.crowd.At(slot).Pos) {
			r.guide(slot, g)
		}
	}
}

// guide has somebody hear guidance, and reports whether they take it. How readily a person complies
// is theirs for life, so hearing it again wins nobody over.
func (r *Runner) guide(slot int32, g *knowledge.Guidance) (complies bool) {
	share, dice := r.knowable.Compliance, r.minds[slot].person.Random(person.ForCompliance)
	if g.Compliance != nil {
		share = *g.Compliance
	}
	complies = dice.Float64() < share
	first := !r.believes(slot, knowledge.Heard, g.Key)
	if first {
		p := r.minds[slot].person
		p.Knows = r.aware.library.With(p.Knows, knowledge.Fact{Kind: knowledge.Heard, Name: g.Key})
		r.noteOf(slot, note.Note{Kind: note.Told, Name: g.Name, Value: person.Truth(complies)})
	}
	if !complies {
		return false
	}
	for _, f := range g.Facts {
		if o := r.outbreak(f.Name); f.Kind == knowledge.Hazard && o != nil {
			f = o.fact()
		}
		r.learn(slot, f)
	}
	for _, name := range g.Cleared {
		r.unlearn(slot, knowledge.Dangerous, name)
	}
	for i := 0; first && i < len(g.Orders); i++ {
		r.learn(slot, g.Orders[i])
	}
	r.feel(slot)
	return true
}

// followAdvice walks the route that the thinker was told of, if any of it is left.
// They have chosen an exit or a refuge; once the route is over they have news, and choose again.
func (t *thought) followAdvice() (walking bool) {
	if t.aware == nil {
		return false
	}
	name, told := t.aware.library.First(t.person.Knows, knowledge.Route)
	w := &t.aware.of[t.slot]
	if !told || w.waypoint < 0 {
		return false
	}
	i, _ := t.places.Index(name)
	points := t.place(i).Waypoints()
	if w.waypoint == 0 {
		w.waypoint = 1 + t.joinAt(points)
	}
	const near = 2 // metres
	for ; int(w.waypoint) <= len(points); w.waypoint++ {
		p := points[w.waypoint-1]
		there := t.isWithin(p, near) || len(t.place(i).Route) == 0 && t.place(i).Contains(t.at.Pos)
		if !there && t.mesh.Reachable(t.at, p) {
			if outcome := t.walkTo(p, near/2); outcome == running || outcome == stuck {
				t.wakeAt(t.tick + thinkEvery/2)
				return true
			}
		}
	}
	w.waypoint, t.memory.news = -1, true
	return false
}

// joinAt returns the point at which the thinker joins a route: the end of its nearest leg, unless they
// are before its start. Whoever is nearer to their goal than to the route, and than its end is, leaves it alone.
func (t *thought) joinAt(points []navmesh.Point) int32 {
	at := t.at.Pos.Flat()
	best, least := 0, t.at.Pos.Dist(points[0].Pos)
	for i := 1; i < len(points); i++ {
		nearest := at.OnSegment(points[i-1].Pos.Flat(), points[i].Pos.Flat()).At(points[i].Pos.Y)
		if d := t.at.Pos.Dist(nearest); d < least-0.01 && t.mesh.Sees(t.at, points[i]) {
			best, least = i, d
		}
	}
	metres, _ := t.distanceFrom(t.memory.place, t.at)
	if fromEnd, ok := t.distanceFrom(t.memory.place, points[len(points)-1]); ok && metres < least && metres < fromEnd {
		return int32(len(points))
	}
	return int32(best)
}
