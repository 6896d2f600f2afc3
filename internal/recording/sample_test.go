package recording

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/sim"
)

const sample = "../../testdata/v1/hall.rec"

// Nothing that is asked here depends on how NPCs move, so it holds in every build and on every platform.
func TestARecordingOfVersion1StillPlays(t *testing.T) {
	p := newPlayer(1)
	defer p.close()
	var (
		said    []string
		players []r3.Vec
	)
	for _, rec := range split(must(os.ReadFile(sample))) {
		before := p.Ticks
		if err := p.take(t.Context(), rec); err != nil {
			t.Fatal(err)
		}
		if p.Ticks == before {
			continue
		}
		for _, e := range p.frame.Events {
			if e.Kind == sim.Said {
				said = append(said, e.Text)
			}
		}
		if len(p.frame.Players) == 2 {
			players = []r3.Vec{p.frame.Players[0].Pos.World(p.shelf.level.Origin), p.frame.Players[1].Pos.World(p.shelf.level.Origin)}
		}
	}
	r := must(p.finish())
	if r.World != "hall" || r.Ticks != 100 || r.Reloads != 2 || !r.Complete || !strings.Contains(strings.Join(r.Warnings, ""), r.Build) {
		t.Errorf("got %+v", r)
	}
	// One walked east for 20 ticks at 1.5 m/s, and a host put the other there.
	near := func(a, b r3.Vec) bool { return r3.Norm(r3.Sub(a, b)) < 0.01 }
	if !slices.EqualFunc(players, []r3.Vec{{X: 102.5, Z: -51}, {X: 108, Z: -51}}, near) {
		t.Errorf("the players end at %v", players)
	}
	// The host gave one line, the game's own action another, and the reloaded file the last.
	if !slices.Equal(said, []string{"Halt!", "Hello", "Goodbye"}) {
		t.Errorf("they said %q", said)
	}
	if options := p.shelf.Options.restore(); *options.Seed != 3 || options.At.String() != "10:45" || len(options.Obstacles) != 1 || p.frame.Clock < 10.75*3600 {
		t.Errorf("it ran with %+v until %v", options, p.frame.Clock)
	}
	if again := must(Replay(t.Context(), bytes.NewReader(must(os.ReadFile(sample))), 2)); again.Hash != r.Hash {
		t.Errorf("it ends at %v, and then at %v", r.Hash, again.Hash)
	}
}
