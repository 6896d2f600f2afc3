package protocol

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

func (r *Replica) applyDelta(d *Delta) error {
	if d.N != r.n+1 || d.Tick < r.tick {
		return fmt.Errorf("delta %d of tick %d came after delta %d of tick %d", d.N, d.Tick, r.n, r.tick)
	}
	// What has been drawn cannot be taken back, and the old tracks were good up to the last delta.
	easeFrom := max(r.drawn, float64(r.tick))
	r.n, r.tick, r.self = d.N, d.Tick, d.Self
	r.feet = r3.Add(r.world.Origin, r3.Vec{X: float64(d.Self.At[0]), Y: float64(d.Self.At[1]), Z: float64(d.Self.At[2])})
	if d.Status != nil {
		r.status = *d.Status
	}
	err := cmp.Or(r.leave(d.Left), r.enter(d.Entered), r.restate(d.States), r.retrack(d.Tracks, easeFrom))
	if incomplete := r.prune(); incomplete != 0 && err == nil {
		err = fmt.Errorf("person %d entered without a state or a track", incomplete)
	}
	if err != nil {
		return fmt.Errorf("delta %d: %w", d.N, err)
	}
	return nil
}

func byID(f *figure, id uint32) int { return cmp.Compare(f.id, id) }

// present returns the figure of someone who is in view.
func (r *Replica) present(id uint32) (*figure, error) {
	if i, ok := slices.BinarySearchFunc(r.figures, id, byID); ok && r.figures[i].inView() {
		return r.figures[i], nil
	}
	return nil, fmt.Errorf("person %d is not in view", id)
}

func (r *Replica) leave(ids []uint32) error {
	for _, id := range ids {
		f, err := r.present(id)
		if err != nil {
			return err
		}
		f.left = float64(r.tick)
	}
	return nil
}

func (r *Replica) enter(bodies []Body) error {
	known := len(r.figures)
	defer func() {
		if len(r.figures) > known {
			slices.SortFunc(r.figures, func(a, b *figure) int { return byID(a, b.id) })
		}
	}()
	for _, b := range bodies {
		if int(b.Config) >= len(r.world.Configs) {
			return fmt.Errorf("person %d has config %d of %d", b.ID, b.Config, len(r.world.Configs))
		}
		i, ok := slices.BinarySearchFunc(r.figures[:known], b.ID, byID)
		if !ok {
			i, r.figures = len(r.figures), append(r.figures, &figure{id: b.ID})
		}
		f := r.figures[i]
		// Someone who is back before their leaving was drawn just carries on.
		if !ok || f.left <= r.drawn {
			*f = figure{id: b.ID, entered: float64(r.tick)}
		}
		f.left, f.body, f.config = math.Inf(1), b, &r.world.Configs[b.Config]
	}
	return nil
}

func (r *Replica) restate(states []State) error {
	for _, s := range states {
		f, err := r.present(s.ID)
		if err != nil {
			return err
		}
		if int(s.State) >= len(r.world.States) || int(s.Clip) >= len(r.world.Clips) {
			return fmt.Errorf("person %d has state %d of %d and clip %d of %d", s.ID, s.State, len(r.world.States), s.Clip, len(r.world.Clips))
		}
		a := act{from: float64(r.tick), state: r.world.States[s.State], clip: r.world.Clips[s.Clip], watching: s.Watching, link: s.Link}
		if int(s.State) < len(r.world.Moods) {
			a.mood = r.world.Moods[s.State]
		}
		if s.Link != 0 {
			if int(s.Relation) >= len(r.world.Relations) {
				return fmt.Errorf("person %d has relation %d of %d", s.ID, s.Relation, len(r.world.Relations))
			}
			a.relation = r.world.Relations[s.Relation]
		}
		f.begin(a)
	}
	return nil
}

func (r *Replica) retrack(tracks []Track, easeFrom float64) error {
	units := r.welcome.Units
	for _, t := range tracks {
		f, err := r.present(t.ID)
		if err != nil {
			return err
		}
		f.follow(leg{
			start:   float64(r.tick) - float64(t.Age),
			at:      r3.Add(r.world.Origin, r3.Scale(units.Position, r3.Vec{X: float64(t.X), Y: float64(t.Y), Z: float64(t.Z)})),
			vel:     r3.Scale(units.Velocity, r3.Vec{X: float64(t.VX), Y: float64(t.VY), Z: float64(t.VZ)}),
			heading: units.Heading * float64(t.Heading),
		}, easeFrom, r.welcome.TickSeconds)
	}
	return nil
}

// prune forgets what is too old to be drawn, and drops anyone who cannot be, returning the last one's id.
func (r *Replica) prune() (incomplete uint32) {
	oldest := float64(r.tick) - history
	r.inView = 0
	r.figures = slices.DeleteFunc(r.figures, func(f *figure) bool {
		if len(f.legs) == 0 || len(f.acts) == 0 {
			incomplete = f.id
			return true
		}
		f.forget(oldest)
		if f.inView() {
			r.inView++
		}
		return f.left < oldest
	})
	return incomplete
}
