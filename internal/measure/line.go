package measure

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/config"
)

// Step is somebody's move between two samples.
type Step struct {
	ID       uint32
	From, To orb.Point // east and north
	Height   float64
	Began    float64 // seconds into the run
	Seconds  float64
}

// Line counts those who cross it.
type Line struct {
	LineSettings
	near    orb.Bound
	settled Tally
	pending map[uint32]Crossing // of those who have crossed, and are still close enough to be jostled back
}

// Crossing is a step over a line.
type Crossing struct {
	Seconds   float64
	Direction int  // 1 from the line's left to its right; otherwise −1
	Undoes    bool // it cancels the same person's last one
}

// Tally is the crossings that count.
type Tally struct {
	Forward, Backward int
	First, Last       float64
}

// clearOf is how far from a line, in metres, somebody must get before turning back counts as a new crossing.
const clearOf = 1

// NewLine returns a line that nobody has crossed.
func NewLine(s LineSettings) *Line {
	return &Line{LineSettings: s, near: orb.LineString(s.Line).Bound().Pad(clearOf), pending: map[uint32]Crossing{}}
}

// Step notes a move, and returns the crossing that it made, if any.
func (l *Line) Step(s Step) (c Crossing, crossed bool) {
	if !l.near.Intersects(orb.Bound{Min: s.From, Max: s.From}.Extend(s.To)) {
		return c, false
	}
	if c, crossed = l.cross(s); crossed {
		last, close := l.pending[s.ID]
		if c.Undoes = close && last.Direction != c.Direction; c.Undoes {
			delete(l.pending, s.ID)
		} else {
			l.Forget(s.ID)
			l.pending[s.ID] = c
		}
	}
	if _, close := l.pending[s.ID]; close && planar.DistanceFrom(orb.LineString(l.Line), s.To) >= clearOf {
		l.Forget(s.ID)
	}
	return c, crossed
}

// cross takes a point on the line to be on its left, so that somebody who lands on it crosses once.
func (l *Line) cross(s Step) (Crossing, bool) {
	for i, b := range l.Line[1:] {
		a := l.Line[i]
		from, to := side(a, b, s.From), side(a, b, s.To)
		if (from < 0) == (to < 0) || side(s.From, s.To, a)*side(s.From, s.To, b) > 0 {
			continue
		}
		c := Crossing{Seconds: s.Began + s.Seconds*from/(from-to), Direction: 1}
		if from < 0 {
			c.Direction = -1
		}
		return c, l.atHeight(s.Height) && c.Seconds >= l.From.Seconds() && c.Seconds <= l.until()
	}
	return Crossing{}, false
}

// side is positive if p is to the left of the way from a to b.
func side(a, b, p orb.Point) float64 { return (b[0]-a[0])*(p[1]-a[1]) - (b[1]-a[1])*(p[0]-a[0]) }

// Forget settles the last crossing of somebody who will make no more steps.
func (l *Line) Forget(id uint32) {
	if c, ok := l.pending[id]; ok {
		l.settled.add(c)
		delete(l.pending, id)
	}
}

// Tally returns the crossings so far.
func (l *Line) Tally() Tally {
	t := l.settled
	for _, c := range l.pending {
		t.add(c)
	}
	return t
}

// Width returns the line's length in metres.
func (l *Line) Width() float64 { return planar.Length(orb.LineString(l.Line)) }

func (t *Tally) add(c Crossing) {
	if t.Count() == 0 {
		t.First = c.Seconds
	}
	if t.First, t.Last = min(t.First, c.Seconds), max(t.Last, c.Seconds); c.Direction > 0 {
		t.Forward++
	} else {
		t.Backward++
	}
}

// Count returns the crossings in both directions.
func (t Tally) Count() int { return t.Forward + t.Backward }

// Flow returns people a second, as experiments define it: N − 1 over the time from the first to the last.
func (t Tally) Flow() float64 {
	if t.Last <= t.First {
		return 0
	}
	return float64(t.Count()-1) / (t.Last - t.First)
}

// strip returns the ground within a few centimetres of a line.
func strip(line config.Line) config.Area {
	const half = 0.1 // metres
	var boxes orb.MultiPolygon
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		sin, cos := math.Sincos(math.Atan2(b[1]-a[1], b[0]-a[0]))
		beside := func(p orb.Point, by float64) orb.Point { return orb.Point{p[0] - by*sin, p[1] + by*cos} }
		boxes = append(boxes, orb.Polygon{{beside(a, half), beside(a, -half), beside(b, -half), beside(b, half), beside(a, half)}})
	}
	area, _ := config.ParseArea(wkt.MarshalString(boxes)) // with no line it is empty
	return area
}
