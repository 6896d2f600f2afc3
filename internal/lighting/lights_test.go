package lighting

import (
	"testing"

	"github.com/throng-crowd/throng/internal/scene"
)

func TestUnitsOfTheLevelsLights(t *testing.T) {
	for _, c := range []struct {
		units           string
		intensity, want float32
	}{
		{unitsAuto, 14, 14}, {unitsAuto, 6830, 10}, {unitsRaw, 6830, 6830}, {unitsPhotometric, 68.3, 0.1},
	} {
		level := &scene.Scene{Lights: []scene.Light{{Color: [3]float32{1, 1, 1}, Intensity: c.intensity}}}
		near(t, c.units+" intensity", lightsOf(level, Settings{Units: c.units}).Lamps[0].Intensity.G, float64(c.want), 1e-5)
	}
}

func TestTheLevelsSunSetsTheSkyUnlessReplaced(t *testing.T) {
	level := &scene.Scene{Lights: []scene.Light{{Kind: scene.SunLight, Direction: down, Color: [3]float32{1, 1, 1}, Intensity: 68300}}}
	if lit := lightsOf(level, Settings{}); len(lit.Suns) != 1 || lit.Suns[0].Irradiance.G != 100 || lit.Sky.Horizon.G < 10 {
		t.Errorf("suns %v under the sky %v", lit.Suns, lit.Sky)
	}
	north := &Sun{Color: Color{1, 1, 1}, Intensity: 2}
	if lit := lightsOf(level, Settings{Sun: north}); len(lit.Suns) != 1 || lit.Suns[0].Direction.Z != 1 || lit.Sky.Horizon.G > 1 {
		t.Errorf("suns %v under the sky %v", lit.Suns, lit.Sky)
	}
}
