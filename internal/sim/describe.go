package sim

import (
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/protocol"
)

// Describe adds to a world's description the names that commands use, and those that people are labelled by.
func (s *setup) Describe(w *protocol.World) {
	origin, bounds := s.level.Origin, s.level.Mesh.Bounds()
	w.Bounds = []r3.Vec{bounds.Min.World(origin), bounds.Max.World(origin)}
	if slices.ContainsFunc(s.names.Moods, func(mood string) bool { return mood != "" }) {
		w.Moods = s.names.Moods
	}
	for relation := person.Unrelated; relation <= person.Help; relation++ {
		w.Relations = append(w.Relations, relation.String())
	}
	for i := range s.places.Places {
		pl := &s.places.Places[i]
		shown := protocol.Place{Name: pl.Name, Kind: pl.Kind, At: pl.Middle.World(origin), Closable: slices.Contains(s.events.Closable, pl.Name)}
		if pl.IsArea() {
			for _, corners := range pl.Rings() {
				ring := make(orb.Ring, len(corners))
				for j, corner := range corners {
					ring[j] = corner.Plan(origin)
				}
				shown.Area = append(shown.Area, ring)
			}
		}
		w.Places = append(w.Places, shown)
	}
	for i := range s.events.Events {
		if name := s.events.Events[i].Name; !s.world.ClosesObstacle(name) {
			w.Events = append(w.Events, name)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(s.program.Sent()))) {
		w.Signals = append(w.Signals, protocol.Signal{Name: name, Players: s.world.Signals[name].Players})
	}
}
