// Package scene holds a level as it was modelled: triangles, materials, lights and markers.
//
// To load a level, use package scenefile. To cast rays at one, use [NewBVH].
// A reader of a file format fills a [Draft], applying the designer's [Markup] as it goes.
package scene

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// Scene is a level in metres with Y up, its node transforms applied.
type Scene struct {
	// Origin is the level's centre in its own coordinates, in whole metres. Every position is relative to it.
	Origin    r3.Vec
	Meshes    []Mesh
	Materials []Material
	Lights    []Light
	Markers   []Marker
	Sheets    []sheet.Sheet // the floors of a plan, from which its navmesh is built; none for other levels
	Map       *Map          // nil unless the level is made from a map
	Credit    string        // to be shown wherever the level is; may be empty
	Sources   []files.Ref   // every file that was read, or looked for, to make it
	Warnings  diag.List     // what the reader got round, and what looks wrong but may be meant
}

// Mesh is triangles of one material. They wind counter-clockwise seen from the front.
type Mesh struct {
	Name      string
	Positions []geom.Vec3
	Normals   []geom.Vec3  // one a position, or none for flat shading
	UVs       [][2]float32 // one a position, or none; (0, 0) is an image's top left
	Colors    [][3]float32 // linear RGB, one a position, or none
	Indices   []uint32     // three a triangle
	Material  int          // always a valid index into Scene.Materials

	Hidden     bool    // solid, but not drawn, and no obstacle to light or sight
	Decoration bool    // drawn, but not solid
	Clear      bool    // of a material like glass, and so no obstacle to light or sight
	Unwalkable bool    // nobody stands on it, however flat
	Cost       float32 // of walking a metre on it; zero means one
}

// Triangle returns the corners of the i-th triangle.
func (m *Mesh) Triangle(i int) (a, b, c geom.Vec3) {
	return m.Positions[m.Indices[3*i]], m.Positions[m.Indices[3*i+1]], m.Positions[m.Indices[3*i+2]]
}

// Triangles returns how many triangles there are.
func (m *Mesh) Triangles() int { return len(m.Indices) / 3 }

// Material is how a surface looks. Colours are linear RGB.
type Material struct {
	Name        string
	Color       [4]float32 // with alpha
	Emissive    [3]float32 // radiance
	Texture     *Image     // multiplies Color; may be nil
	Cutoff      float32    // texels whose alpha is below it are holes; zero for none
	DoubleSided bool
}

// LightKind says how a light spreads.
type LightKind uint8

// The kinds of light, as in KHR_lights_punctual.
const (
	PointLight LightKind = iota
	SpotLight
	SunLight
)

// Light is a light that came with the level.
type Light struct {
	Name         string
	Kind         LightKind
	At           geom.Vec3
	Direction    geom.Vec3  // in which it shines; unit
	Color        [3]float32 // linear RGB
	Intensity    float32    // candela, or lux for a sun
	Range        float32    // metres; zero is unlimited
	Inner, Outer float32    // a spot's half angles, radians
}

// MarkerKind says what a marker stands for.
type MarkerKind uint8

// The kinds of marker.
const (
	StartMarker MarkerKind = iota
	PlaceMarker
	SeatMarker
	PatrolMarker
)

// Marker is an empty node by which the designer pointed at a spot.
type Marker struct {
	Kind    MarkerKind
	Name    string // of the place or patrol that it is, or is part of
	Order   int    // among the markers of that kind and name
	At      geom.Vec3
	Heading float32        // of the node's +Z; see [geom.Vec2.Heading]
	Extras  map[string]any // the node's glTF extras
}

// Bounds returns the box round every triangle.
func (s *Scene) Bounds() geom.Box {
	box := geom.EmptyBox()
	for i := range s.Meshes {
		for _, index := range s.Meshes[i].Indices {
			box = box.With(s.Meshes[i].Positions[index])
		}
	}
	return box
}
