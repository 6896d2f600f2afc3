package report

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

func TestATapeKeepsEachStayFromItsFirstFrameToItsLast(t *testing.T) {
	m := ten("base", 1, 0.3)
	m.fps, m.stuck = 10, 1
	s := loaded(t, m.write(t, t.TempDir()))
	tape, err := s.tape(s.runs[0], 1e6)
	must(t, err)
	if len(tape.Tracks[0]) != 10 || len(tape.Tracks[1]) != 1 || tape.Stride != 2 || tape.OneIn != 1 {
		t.Fatalf("%d and %d tracks, every %d frames, of one in %d", len(tape.Tracks[0]), len(tape.Tracks[1]), tape.Stride, tape.OneIn)
	}
	track := tape.Tracks[0][1] // frame 3, and then 4, 6 … 202
	var x, y int32
	for i := 2; i < len(track); i += 2 {
		x, y = x+track[i], y+track[i+1]
	}
	wantX, wantY := page.Place(s.runs[0].plan, orb.Point{119.9, 205})
	off := math.Hypot(float64(int(x)*tape.Grain-wantX), float64(int(y)*tape.Grain-wantY)) / float64(tape.Grain) * tape.Metres
	if track[0] != 3 || track[1] != 202 || len(track) != 2+2*101 || off > 0.02 {
		t.Errorf("frames %d to %d in %d numbers, ending %.3f m off", track[0], track[1], len(track), off)
	}
}

func TestATapeIsBounded(t *testing.T) {
	const positions = 5000
	for name, m := range map[string]march{
		"a long run":        {walkers: 100, gap: 100, fps: 5},
		"a large crowd":     {walkers: 4000, gap: 0.005, fps: 1},
		"many brief visits": {walkers: 8000, gap: 1, fps: 0.2},
	} {
		m.variant = name
		s := loaded(t, m.write(t, t.TempDir()))
		tape, err := s.tape(s.runs[0], positions)
		must(t, err)
		text, _ := json.Marshal(tape)
		shown := float64(len(tape.Tracks[0])*tape.OneIn) / float64(m.walkers)
		if len(text) > 8*positions || math.Abs(shown-1) > 0.05 {
			t.Errorf("%s takes %d bytes, and one in %d stands for %.2f of its people", name, len(text), tape.OneIn, shown)
		}
		if points := s.timeAxis().points; points > 301 {
			t.Errorf("%s has curves of %d points", name, points)
		}
	}
}

func TestWithoutTrajectories(t *testing.T) {
	root, m := t.TempDir(), ten("base", 1, 1)
	m.fps = 1
	must(t, os.Remove(filepath.Join(m.write(t, root), record.TrajectoriesFile)))
	ten("base", 2, 1).write(t, root)
	holds(t, words(t, loaded(t, root), replaySection), "There is no replay", "--fps")

	for seed, gap := range []float64{3, 1, 2} {
		m = ten("filmed", uint64(seed), gap)
		m.fps = 1
		m.write(t, root)
	}
	s := loaded(t, root)
	holds(t, words(t, s, replaySection), "There are no trajectories of “base”")
	if seed := s.variants[1].typical().Seed; seed != 2 {
		t.Errorf("seed %d is not of median length", seed)
	}
}
