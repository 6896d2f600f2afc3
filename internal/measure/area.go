package measure

import (
	"math"

	"github.com/paulmach/orb/planar"
)

// Area measures the density and speed of those in it, by Edie's (1963) definitions:
// the time spent in it over its size and the time passed, and the distance walked over the time spent.
type Area struct {
	AreaSettings
	size        float64
	recent, all use
	readAt      float64
	peak        float64
}

type use struct{ seconds, metres float64 }

// Reading is an area's mean state over some time.
type Reading struct {
	Density float64 // people a m²
	Speed   float64 // m/s; NaN if nobody was there
}

// NewArea returns an area that nobody has been in.
func NewArea(s AreaSettings) *Area { return &Area{AreaSettings: s, size: s.Area.Size()} }

// Size returns the area's square metres.
func (a *Area) Size() float64 { return a.size }

// Step notes a move, which counts if its middle is inside.
func (a *Area) Step(s Step) {
	if !a.atHeight(s.Height) || !a.Area.Contains((s.From[0]+s.To[0])/2, (s.From[1]+s.To[1])/2) {
		return
	}
	metres := planar.Distance(s.From, s.To)
	a.recent = use{a.recent.seconds + s.Seconds, a.recent.metres + metres}
	if a.counts(s.Began + s.Seconds/2) {
		a.all = use{a.all.seconds + s.Seconds, a.all.metres + metres}
	}
}

func (a *Area) counts(time float64) bool { return time >= a.From.Seconds() && time <= a.until() }

// Read returns the state since the last reading, or the start.
func (a *Area) Read(now float64) Reading {
	r := a.mean(a.recent, now-a.readAt)
	if a.counts((a.readAt + now) / 2) {
		a.peak = max(a.peak, r.Density)
	}
	a.recent, a.readAt = use{}, now
	return r
}

// Overall returns the state between the area's limits in a run that ends now, and the highest density read there.
func (a *Area) Overall(now float64) (mean Reading, peak float64) {
	return a.mean(a.all, min(now, a.until())-a.From.Seconds()), a.peak
}

func (a *Area) mean(u use, seconds float64) Reading {
	if u.seconds == 0 || seconds <= 0 {
		return Reading{Speed: math.NaN()}
	}
	return Reading{u.seconds / (a.size * seconds), u.metres / u.seconds}
}
