// Package lighting bakes a world's light with package lightprobe, and prepares it for drawing.
//
// Baked light is physical, in the units of Blender's renderer: a sky of radiance 1 gives an
// irradiance of π, and so does a sun of intensity π or, one metre away, a lamp of intensity π.
// [Baked.Sample] and probes.json are in those units.
//
// What a client draws with is display light: Exposure × irradiance / π, plus a little ambient
// light, so that a surface shows albedo × display light. [Map] holds it for the level and
// [Baked.Shade] gives it for people, so the two agree.
package lighting

import (
	"io"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/lightprobe"
)

// Version changes whenever the same input would bake to other bytes.
const Version = 10

// Baked is a level's light. It is immutable, and safe for concurrent use.
type Baked struct {
	Probes []Probe
	Map    Map
	Display
	Notes []string // what the bake decided that its user should hear of

	encoded []byte // what it was decoded from, if it was: compressing the map again is slow
	set     lightprobe.Set
	openAir lightprobe.SH // the light everywhere, if there are no probes
}

// Probe is the radiance that arrives at a point.
type Probe struct {
	At geom.Vec3
	SH lightprobe.SH
}

// Map is the level's display light, to be filtered bilinearly and without mipmaps.
type Map struct {
	Width, Height int // zero if light is off, or the level is too intricate
	// Pixels is RGBA, row by row. A channel v, from 0 to 1, stands for the light v² / (1.004 − v²).
	Pixels []byte
	// UVs has an entry for each index of each mesh that is not hidden, in the scene's order.
	// BackUVs is the same for the backs of [TwoSided] triangles, or nil if there are none.
	UVs, BackUVs [][2]float32
}

func (b *Baked) setProbes(set *lightprobe.Set) {
	b.set, b.Probes = *set, make([]Probe, set.Len())
	for i := range b.Probes {
		p := set.Probe(i)
		b.Probes[i] = Probe{narrow(p.At), p.SH}
	}
}

// Sample returns the radiance at p.
func (b *Baked) Sample(p geom.Vec3) lightprobe.SH {
	if b.set.Len() == 0 {
		return b.openAir
	}
	return b.set.Sample(widen(p))
}

// Shade returns the display light at p, as the red, green and blue factors on each of
// 1, y, z, x, xy, yz, 3z²−1, xz and x²−y² of a surface's normal. It does not allocate.
func (b *Baked) Shade(p geom.Vec3) [27]float32 { return b.shade(b.Sample(p)) }

// OpenShade is Shade for the open air, away from lamps and shadows. It lights a level that has no [Map].
func (b *Baked) OpenShade() [27]float32 { return b.shade(b.openAir) }

func (b *Baked) shade(shade lightprobe.SH) [27]float32 {
	for i := range shade {
		shade[i] *= b.Exposure * Diffuse[i/3]
	}
	for i, share := range ambientShape {
		for c := range 3 {
			shade[3*i+c] += b.Ambient * share
		}
	}
	return shade
}

// Diffuse takes each harmonic of radiance to the factor on its polynomial in irradiance over π:
// the harmonic's constant times the cosine lobe's (Ramamoorthi and Hanrahan 2001).
var Diffuse = [9]float32{0.2820948, 0.3257350, 0.3257350, 0.3257350, 0.2731371, 0.2731371, 0.0788479, 0.2731371, 0.1365686}

// WriteJSON writes probes.json.
func (b *Baked) WriteJSON(w io.Writer, origin r3.Vec) error { return b.set.WriteJSON(w, origin) }

func widen(v geom.Vec3) r3.Vec  { return v.World(r3.Vec{}) }
func narrow(v r3.Vec) geom.Vec3 { return geom.Local(v, r3.Vec{}) }

func radians(degrees float32) float64 { return float64(degrees) * math.Pi / 180 }
