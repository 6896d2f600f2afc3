package scene

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// Draft is a level as a reader found it: in the file's units and axes, and in float64,
// since float32 has steps of half a metre at a map's distance from its origin.
type Draft struct {
	Parts     []Part
	Materials []Material
	Lights    []Placed[Light]
	Markers   []Placed[Marker]

	// A draft with sheets is in metres and upright already, and they are relative to its origin.
	Sheets []sheet.Sheet
	Origin r3.Vec
	Credit string
	Map    *Map
}

// Part is a mesh whose Positions are still to be made from its Points.
type Part struct {
	Mesh
	Points []r3.Vec
}

// Placed is a light or a marker whose position and direction are still to be set.
type Placed[T any] struct {
	Item       T
	At, Facing r3.Vec
}

// Plain returns the material of faces that name none.
func Plain() Material { return Material{Name: "plain", Color: [4]float32{0.6, 0.6, 0.6, 1}} }

// Transform applies the settings' scale, up axis and flip.
func (d *Draft) Transform(s Settings) {
	if d.Sheets != nil {
		return
	}
	scale := 1.0
	if s.Scale != nil {
		scale = *s.Scale
	}
	move := func(p r3.Vec) r3.Vec { return r3.Scale(scale, Upright(p, s.Up)) }
	for i := range d.Parts {
		part := &d.Parts[i]
		for j, p := range part.Points {
			part.Points[j] = move(p)
		}
		for j, n := range part.Normals {
			part.Normals[j] = geom.Local(Upright(n.World(r3.Vec{}), s.Up), r3.Vec{})
		}
		if is(s.Flip) {
			part.Flip()
		}
	}
	for i := range d.Lights {
		light := &d.Lights[i]
		light.At, light.Facing = move(light.At), Upright(light.Facing, s.Up)
		light.Item.Range *= float32(scale)
	}
	for i := range d.Markers {
		marker := &d.Markers[i]
		marker.At, marker.Facing = move(marker.At), Upright(marker.Facing, s.Up)
	}
}

// Flip turns every triangle round, and leaves the normals to [Scene.Tidy].
func (m *Mesh) Flip() {
	for i := 0; i+2 < len(m.Indices); i += 3 {
		m.Indices[i+1], m.Indices[i+2] = m.Indices[i+2], m.Indices[i+1]
	}
}

// Bounds returns the least and the greatest corner of the box round every point.
func (d *Draft) Bounds() (low, high r3.Vec) {
	far := math.Inf(1)
	low, high = r3.Vec{X: far, Y: far, Z: far}, r3.Vec{X: -far, Y: -far, Z: -far}
	for i := range d.Parts {
		for _, p := range d.Parts[i].Points {
			low = r3.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
			high = r3.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
		}
	}
	return low, high
}

// Centre returns the middle of the bounds, in whole units, or the origin of the sheets.
func (d *Draft) Centre() r3.Vec {
	if d.Sheets != nil {
		return d.Origin
	}
	low, high := d.Bounds()
	whole := func(a, b float64) float64 { return float64(int64(math.Round((a + b) / 2))) } // never −0
	return r3.Vec{X: whole(low.X, high.X), Y: whole(low.Y, high.Y), Z: whole(low.Z, high.Z)}
}

// Scene narrows the draft to float32 about an origin.
func (d *Draft) Scene(origin r3.Vec) *Scene {
	const clearBelow = 0.5 // alpha
	s := &Scene{Origin: origin, Materials: d.Materials, Sheets: d.Sheets, Map: d.Map, Credit: d.Credit}
	for _, part := range d.Parts {
		part.Positions = make([]geom.Vec3, len(part.Points))
		for i, p := range part.Points {
			part.Positions[i] = geom.Local(p, origin)
		}
		part.Clear = part.Clear || d.Materials[part.Material].Color[3] < clearBelow
		s.Meshes = append(s.Meshes, part.Mesh)
	}
	for _, light := range d.Lights {
		light.Item.At, light.Item.Direction = geom.Local(light.At, origin), geom.Local(light.Facing, r3.Vec{}).Unit()
		s.Lights = append(s.Lights, light.Item)
	}
	for _, marker := range d.Markers {
		marker.Item.At = geom.Local(marker.At, origin)
		marker.Item.Heading = float32(math.Atan2(marker.Facing.X, marker.Facing.Z))
		s.Markers = append(s.Markers, marker.Item)
	}
	return s
}

// Tidy drops triangles of no area and meshes with none left, and puts each mesh's normals on
// the side of its fronts, which an export with flipped faces may not have done.
func (s *Scene) Tidy() {
	for i := range s.Meshes {
		s.Meshes[i].tidy()
	}
	s.Meshes = slices.DeleteFunc(s.Meshes, func(m Mesh) bool { return len(m.Indices) == 0 })
}

func (m *Mesh) tidy() {
	kept, agreement := m.Indices[:0], 0.0
	for i := range m.Triangles() {
		a, b, c := m.Triangle(i)
		front := b.Sub(a).Cross(c.Sub(a))
		if front == (geom.Vec3{}) {
			continue
		}
		if len(m.Normals) > 0 {
			agreement += float64(front.Dot(m.Normals[m.Indices[3*i]]))
		}
		kept = append(kept, m.Indices[3*i:3*i+3]...)
	}
	m.Indices = kept
	if agreement < 0 {
		for i, n := range m.Normals {
			m.Normals[i] = n.Scale(-1)
		}
	}
}

// HasArea reports whether any triangle would outlast [Scene.Tidy].
func (m *Mesh) HasArea() bool {
	for i := range m.Triangles() {
		if a, b, c := m.Triangle(i); b.Sub(a).Cross(c.Sub(a)) != (geom.Vec3{}) {
			return true
		}
	}
	return false
}
