package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/hazard"
	"github.com/throng-crowd/throng/internal/knowledge"
)

// Standing is what the world's events have left.
type Standing struct {
	Closed, Hidden []int32 // places, in order: all that are closed, and those of them that people must find
	Hazards        []Outbreak
}

// Outbreak is a hazard that lasts.
type Outbreak struct {
	*hazard.Hazard
	Began float64 // seconds into the run

	Front    float32 // how far it has spread; the runner keeps it up
	landmark knowledge.Landmark
}

// SetStanding tells minds what stands, once the crowd knows what is closed.
// A closure or a hazard that is over is forgotten by all.
func (r *Runner) SetStanding(s Standing) {
	known := func(s *Standing) []int32 {
		return slices.DeleteFunc(slices.Clone(s.Closed), func(i int32) bool { return slices.Contains(s.Hidden, i) })
	}
	news := r.reloaded || !slices.Equal(known(&s), known(&r.standing)) || slices.ContainsFunc(r.standing.Hidden, func(i int32) bool { return !slices.Contains(s.Hidden, i) })
	for i := range s.Hazards {
		o := &s.Hazards[i]
		o.landmark = knowledge.NewLandmark(o.Points(nowhereNear))
	}
	if r.standing, r.reloaded = s, false; len(s.Hidden) > 0 {
		r.awaken()
	}
	r.spreadHazards()
	if r.aware != nil {
		r.aware.library.Forget(func(f knowledge.Fact) bool { return !r.stillHolds(f) })
		clear(r.aware.charts)
	}
	for slot := range int32(len(r.minds)) {
		if r.minds[slot].id == 0 {
			continue
		}
		if r.aware != nil {
			r.redraw(slot)
		}
		if news {
			r.thinkAgain(slot)
		}
	}
}

// stillHolds reports whether a fact is one that may be known as things stand.
func (r *Runner) stillHolds(f knowledge.Fact) bool {
	switch a := r.areas[f.Name]; f.Kind {
	case knowledge.Closed:
		return a != nil && slices.Contains(r.standing.Hidden, a.place)
	case knowledge.Dangerous:
		return a != nil && a.zone >= 0
	case knowledge.Refuge, knowledge.Full:
		return a != nil && slices.Contains(r.refuges, a.place)
	case knowledge.Hazard:
		return r.outbreak(f.Name) != nil
	case knowledge.Route:
		_, ok := r.places.Index(f.Name)
		return ok
	}
	return true
}

// Hazards returns those that last. The caller must not change them.
func (r *Runner) Hazards() []Outbreak { return r.standing.Hazards }

func (r *Runner) outbreak(name string) *Outbreak {
	for i := range r.standing.Hazards {
		if o := &r.standing.Hazards[i]; o.Name == name {
			return o
		}
	}
	return nil
}

func (r *Runner) spreadHazards() {
	for i := range r.standing.Hazards {
		o := &r.standing.Hazards[i]
		o.Front = o.Hazard.Front(max(0, seconds(r.tick)-1.0/TicksPerSecond-o.Began))
		o.landmark.Points = o.Points(o.Front)
	}
}
