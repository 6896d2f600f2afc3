package sim

import "github.com/throng-crowd/throng/internal/behavior"

// Sampled returns the names that [Frame.Samples] index.
func (s *Sim) Sampled() []string { return s.program.Sampled }

// takeNotes puts the tick's notes into the frame, and once a second a study's samples.
func (s *Sim) takeNotes() {
	f := &s.out
	f.Notes, f.Samples = s.minds.TakeNotes(s.pops.TakeNotes(f.Notes[:0])), f.Samples[:0]
	if !s.headless || len(s.program.Sampled) == 0 || s.tick%behavior.TicksPerSecond != 0 {
		return
	}
	for _, e := range s.roster.order {
		if s.roster.npcs[e.slot].id == e.id {
			f.Samples = s.minds.Sample(e.slot, f.Samples)
		}
	}
}
