package export

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"io"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/lightprobe"
)

//go:embed ThrongImporter.cs
var unityImporter string

// unityBake is laid out for JsonUtility, which reads neither maps nor nested arrays.
type unityBake struct {
	Version int           `json:"version"`
	Flip    string        `json:"flip"`
	Start   unityVector   `json:"start"`
	Points  []unityVector `json:"points"`
	Probes  []unityProbe  `json:"probes"`
}

type unityVector struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

type unityProbe struct {
	Position unityVector `json:"position"`
	SH       [27]float32 `json:"sh"` // nine of red, then of green, then of blue
}

// mirrors says how a flip acts: the axis that it negates, and the harmonics that are odd in that axis.
var mirrors = map[string]struct {
	axis int
	odd  [3]int
}{
	"x": {0, [3]int{3, 4, 7}},
	"z": {2, [3]int{2, 5, 7}},
}

func (s source) unity(w io.Writer) error {
	flip := cmp.Or(s.Flip, "x")
	mirror := mirrors[flip]
	place := func(p geom.Vec3) unityVector {
		at := s.World(p)
		at[mirror.axis] = 0 - at[mirror.axis] // unlike negation, this leaves no −0
		return unityVector{at[0], at[1], at[2]}
	}
	out := unityBake{Version: 1, Flip: flip, Start: place(s.Start.Pos), Points: []unityVector{}, Probes: []unityProbe{}}
	for _, p := range s.Points.Points {
		out.Points = append(out.Points, place(p.Pos))
	}
	for _, p := range s.Light.Probes {
		out.Probes = append(out.Probes, unityProbe{place(p.At), unityHarmonics(&p.SH, mirror.odd)})
	}
	return json.NewEncoder(w).Encode(out)
}

// unityHarmonics returns the coefficients of a SphericalHarmonicsL2, which evaluates to irradiance over π.
func unityHarmonics(sh *lightprobe.SH, odd [3]int) (out [27]float32) {
	factors := lighting.Diffuse
	for _, i := range odd {
		factors[i] = -factors[i]
	}
	for i, c := range sh {
		out[i%3*9+i/3] = c * factors[i/3]
	}
	return out
}

func (source) unityScript(w io.Writer) error {
	_, err := io.WriteString(w, unityImporter)
	return err
}
