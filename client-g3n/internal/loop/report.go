package loop

import (
	"fmt"
	"time"

	"github.com/throng-crowd/throng/client-g3n/internal/frame"
	"github.com/throng-crowd/throng/client-g3n/internal/game"
)

// Report is what a visit's frames cost.
type Report struct {
	Driver string `json:"driver"`
	Tally
	OneByOne *Tally  `json:"one_by_one,omitempty"` // the benchmark's baseline
	Speedup  float64 `json:"speedup,omitempty"`    // over it

	End       *[3]float64 `json:"end,omitempty"` // where the player's feet were last
	Corrected float32     `json:"corrected"`     // metres by which the server corrected the prediction, in all
}

// Tally sums up frames.
type Tally struct {
	Frames       int     `json:"frames"`
	Seconds      float64 `json:"seconds"`
	FPS          float64 `json:"fps"`
	SlowestMS    float64 `json:"slowest_ms"`
	MostCalls    int     `json:"most_calls"`
	Triangles    int     `json:"most_triangles"`
	FewestPeople int     `json:"fewest_people"` // drawn in a frame
	MostPeople   int     `json:"most_people"`
}

func (t *Tally) add(took time.Duration, cost frame.Cost, people int) {
	if t.Frames == 0 || people < t.FewestPeople {
		t.FewestPeople = people
	}
	t.Frames, t.Seconds = t.Frames+1, t.Seconds+took.Seconds()
	t.FPS, t.SlowestMS = float64(t.Frames)/t.Seconds, max(t.SlowestMS, 1000*took.Seconds())
	t.MostCalls, t.Triangles, t.MostPeople = max(t.MostCalls, cost.Calls), max(t.Triangles, cost.Triangles), max(t.MostPeople, people)
}

func (t *Tally) line() string {
	return fmt.Sprintf("%.1f frames a second over %d frames, the slowest %.0f ms; %d to %d people, at most %d draw calls and %d triangles",
		t.FPS, t.Frames, t.SlowestMS, t.FewestPeople, t.MostPeople, t.MostCalls, t.Triangles)
}

func (r *Report) close(g *game.Game) {
	if feet, ok := g.Position(); ok {
		r.End, r.Corrected = &[3]float64{feet.X, feet.Y, feet.Z}, g.Corrected()
	}
}

// String returns the report as lines for a person.
func (r *Report) String() string {
	text := fmt.Sprintf("driver:     %s\nbatched:    %s\n", r.Driver, r.line())
	if r.OneByOne != nil {
		text += fmt.Sprintf("one by one: %s\nspeedup:    %.1f times\n", r.OneByOne.line(), r.Speedup)
	}
	if r.End != nil {
		text += fmt.Sprintf("player:     ended at %.2f, %.2f, %.2f; the server corrected %.2f m\n", r.End[0], r.End[1], r.End[2], r.Corrected)
	}
	return text
}
