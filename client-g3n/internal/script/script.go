// Package script reads and plays a scripted walk, such as "walk 5, turn 90, run 3".
package script

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/geom"
)

// turnRate is in degrees a second.
const turnRate = 90

// Move is what the script does in one frame.
type Move struct {
	Forward, Right float32 // −1 to 1
	Run            bool
	Turn           float32 // radians to the right
}

var verbs = map[string]Move{
	"walk": {Forward: 1}, "run": {Forward: 1, Run: true}, "back": {Forward: -1},
	"left": {Right: -1}, "right": {Right: 1}, "wait": {}, "turn": {Turn: turnRate * math.Pi / 180},
}

type step struct {
	Move            // in one second
	seconds float32 // that are left
}

// Script is the steps that are still to come. The zero value has none.
type Script struct{ steps []step }

// UnmarshalText reads steps separated by commas, semicolons or line ends.
func (s *Script) UnmarshalText(text []byte) error {
	s.steps = nil
	for words := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		if words = strings.TrimSpace(words); words == "" {
			continue
		}
		next, ok := parse(strings.Fields(strings.ToLower(words)))
		if !ok {
			return fmt.Errorf(`step %d, %q, is not one of: walk, run, back, left, right or wait and some seconds, as in "walk 2.5"; turn and some degrees to the right, as in "turn -90"`, len(s.steps)+1, words)
		}
		s.steps = append(s.steps, next)
	}
	if len(s.steps) == 0 {
		return fmt.Errorf(`there are no steps; try "walk 5, turn 90, run 3"`)
	}
	return nil
}

func parse(words []string) (next step, ok bool) {
	if len(words) != 2 {
		return next, false
	}
	unit := "s"
	if words[0] == "turn" {
		unit = "°"
	}
	amount, err := strconv.ParseFloat(strings.TrimSuffix(words[1], unit), 32)
	next.Move, ok = verbs[words[0]]
	next.seconds = float32(amount)
	if next.Turn != 0 {
		next.Turn, next.seconds = float32(math.Copysign(float64(next.Turn), amount)), geom.Abs(next.seconds)/turnRate
	}
	return next, ok && err == nil && next.seconds >= 0 && !math.IsInf(amount, 0)
}

// Done reports whether no step is left.
func (s *Script) Done() bool { return len(s.steps) == 0 }

// Play returns what to do in a frame of dt seconds. A step that ends counts for the share of the frame that
// it takes, and the next waits for the next frame, so the way is the same at any frame rate.
func (s *Script) Play(dt float32) Move {
	if s.Done() || dt <= 0 {
		return Move{}
	}
	now := &s.steps[0]
	part := min(dt, now.seconds)
	if now.seconds -= part; now.seconds <= 0 {
		s.steps = s.steps[1:]
	}
	return Move{Forward: now.Forward * part / dt, Right: now.Right * part / dt, Run: now.Run, Turn: now.Turn * part}
}
