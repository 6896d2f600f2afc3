package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/qmuntal/gltf/ext/lightspunctual"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/scene"
)

var lightTypes = []string{
	scene.PointLight: lightspunctual.TypePoint,
	scene.SpotLight:  lightspunctual.TypeSpot,
	scene.SunLight:   lightspunctual.TypeDirectional,
}

func (r *reader) light(node int) error {
	index, ok := r.Nodes[node].Extensions[lightspunctual.ExtensionName].(lightspunctual.LightIndex)
	if !ok {
		return nil
	}
	lights, _ := r.Extensions[lightspunctual.ExtensionName].(lightspunctual.Lights)
	if index < 0 || int(index) >= len(lights) || lights[index] == nil {
		return r.Errorf("%s refers to light %d, but there are %d; the file is damaged, so export it again", r.NodeLabel(node), index, len(lights))
	}
	from := lights[index]
	kind := slices.Index(lightTypes, from.Type)
	if kind < 0 {
		r.Warnf(r.File.File.Place(), "the light of %s is left out, as its type is %q; make it a point, spot or sun", r.NodeLabel(node), from.Type)
		return nil
	}
	bounded := func(v float64) float32 { return float32(max(0, min(1e12, v))) }
	light := scene.Light{Name: cmp.Or(r.Nodes[node].Name, from.Name), Kind: scene.LightKind(kind), Intensity: bounded(from.IntensityOrDefault())}
	for i, c := range from.ColorOrDefault() {
		light.Color[i] = bounded(c)
	}
	if from.Range != nil && !math.IsInf(*from.Range, 0) {
		light.Range = bounded(*from.Range)
	}
	if light.Kind == scene.SpotLight {
		cone := cmp.Or(from.Spot, &lightspunctual.Spot{})
		light.Outer = min(math.Pi/2, bounded(cone.OuterConeAngleOrDefault()))
		light.Inner = min(light.Outer, bounded(cone.InnerConeAngle))
	}
	place := r.world[node]
	r.draft.Lights = append(r.draft.Lights, scene.Placed[scene.Light]{Item: light, At: place.At, Facing: r3.Scale(-1, place.Z)})
	return nil
}

// light adds a light's node.
func (w *writer) light(l scene.Light) {
	entry := &lightspunctual.Light{
		Name: l.Name, Type: lightTypes[l.Kind], Intensity: new(short(l.Intensity)),
		Color: &[3]float64{short(l.Color[0]), short(l.Color[1]), short(l.Color[2])},
	}
	if l.Range > 0 && l.Kind != scene.SunLight {
		entry.Range = new(short(l.Range))
	}
	if l.Kind == scene.SpotLight {
		entry.Spot = &lightspunctual.Spot{InnerConeAngle: short(l.Inner), OuterConeAngle: new(short(l.Outer))}
	}
	node := w.node(l.Name, l.At)
	node.Extensions = map[string]any{lightspunctual.ExtensionName: map[string]int{"light": len(w.lights)}}
	if d := l.Direction.Unit(); d.Z > 0.999999 {
		node.Rotation = [4]float64{0, 1, 0, 0}
	} else { // the shortest turn from −Z
		x, y, rest := float64(d.Y), float64(-d.X), 1-float64(d.Z)
		length := math.Sqrt(x*x + y*y + rest*rest)
		node.Rotation = [4]float64{x / length, y / length, 0, rest / length}
	}
	w.lights = append(w.lights, entry)
}
