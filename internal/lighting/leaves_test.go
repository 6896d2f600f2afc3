package lighting

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestLeavesThatShareTheirLightLookAsBrightAndStillCastShadows(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 1))
	near := func(p geom.Vec3, reach float32) geom.Vec3 {
		return p.Add(xyz(2*luck.Float32()-1, 2*luck.Float32()-1, 2*luck.Float32()-1).Scale(reach))
	}
	crown := scene.Mesh{Material: 1}
	for i := range uint32(3000) {
		p := near(xyz(0, 5, 0), 2.5)
		crown.Positions, crown.Indices = append(crown.Positions, p, near(p, 0.3), near(p, 0.3)), append(crown.Indices, 3*i, 3*i+1, 3*i+2)
	}
	level := shape.Scene(shape.Floor(-9, -9, 9, 9, 0), crown)
	level.Materials = append(level.Materials, scene.Material{Color: [4]float32{0.1, 0.4, 0.1, 1}, DoubleSided: true})
	in, s := input(level, 2), Settings{Quality: Draft}
	look := func(leaves int) (top, ground float64, texels int) {
		b := newBaking(in, s, lightsOf(level, s))
		b.effort.leaves, b.effort.mapRays = leaves, 50e3
		lightmap, err := b.lightmap(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		light, _ := b.finish(t.Context(), lightmap)
		for range 500 {
			top += float64(drawn(t, in, light, near(xyz(0, 12, 0), 2), down)[1])
			ground += float64(drawn(t, in, light, near(xyz(2.5, 1.5, -3.5), 1), down)[1])
		}
		return top, ground, len(lightmap.Texels)
	}
	top, ground, texels := look(3000)
	sharedTop, sharedGround, fewer := look(500)
	if math.Abs(sharedTop/top-1) > 0.2 || math.Abs(sharedGround/ground-1) > 0.1 || fewer > texels/3 {
		t.Errorf("the crown is %.2f as bright and its shadow %.2f, with %d texels of %d", sharedTop/top, sharedGround/ground, fewer, texels)
	}
}
