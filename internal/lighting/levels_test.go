package lighting

import (
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

// arena returns a real indoor map, with a point on each floor of its lower part.
func arena(t testing.TB) Input {
	level, err := scenefile.Load(files.Disk(realdata.Path(t, "levels/zdm2.glb")), scene.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	in := input(level, 20)
	grid := in.Points
	in.Points = nil
	for _, p := range grid {
		for _, hit := range in.Solids.CastAll(p.Flat().At(-6), down, 20, nil) {
			if eye := hit.At.Add(geom.Vec3{Y: eyeHeight}); hit.Normal.Y > 0.9 && !in.Solids.Touches(eye, 0.5) && !in.Solids.Inside(eye) {
				in.Points = append(in.Points, hit.At)
			}
		}
	}
	return in
}

func TestRealInteriorIsLitEnoughToWalkIn(t *testing.T) {
	in := arena(t)
	b := baked(t, in, Settings{Quality: Draft})
	if len(in.Points) < 100 {
		t.Fatalf("found only %d points", len(in.Points))
	}
	for _, p := range in.Points {
		if floor, person := drawn(t, in, b, p.Add(up), down)[1], shaded(b, p.Add(up), up)[1]; min(floor, person) < 0.1 {
			t.Errorf("at %v the floor gets %g and a person %g", p, floor, person)
		}
	}
}

func BenchmarkRealInterior(b *testing.B) {
	in := arena(b)
	for b.Loop() {
		baked(b, in, Settings{})
	}
}
