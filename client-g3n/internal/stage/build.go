package stage

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/scene"
)

const (
	leastCell = 16 // metres
	mostCells = 32 // along the level's longer side
)

type builder struct {
	*Stage
	light    *lighting.Baked
	mapped   bool // the lightmap is the bake's, not a table of open-air light
	cell     float32
	corner   int // how many corners of drawn triangles came before
	pictures map[*scene.Image]*image.NRGBA
	batches  map[Finish]int
	chunks   map[[3]int]int // by batch and cell
	areas    [][2]float32   // of each batch: facing up, and in all
	floors   [2]float64     // of all that faces up: area times height, and area
	shared   map[Vertex]uint32
}

// Build prepares a level and its light.
func Build(level *scene.Scene, light *lighting.Baked) *Stage {
	b := builder{
		Stage: &Stage{Bounds: level.Bounds()}, light: light,
		pictures: map[*scene.Image]*image.NRGBA{}, batches: map[Finish]int{}, chunks: map[[3]int]int{}, shared: map[Vertex]uint32{},
	}
	if b.Bounds.Empty() {
		b.Bounds = geom.Box{}
	}
	size := b.Bounds.Size()
	b.cell = max(leastCell, max(size.X, size.Z)/mostCells)
	b.Air = newAir(light, size.Len())
	b.Sky = b.Air.sky()
	b.lamps = lampsOf(level, light)
	b.chooseLightmap(level)
	for i := range level.Meshes {
		if m := &level.Meshes[i]; !m.Hidden {
			b.addMesh(m, level.Materials[m.Material])
		}
	}
	b.Air.floor = float32(b.floors[0] / max(b.floors[1], 1e-9))
	b.order()
	return b.Stage
}

func (b *builder) chooseLightmap(level *scene.Scene) {
	corners := 0
	for i := range level.Meshes {
		if !level.Meshes[i].Hidden {
			corners += len(level.Meshes[i].Indices)
		}
	}
	m := b.light.Map
	if b.mapped = m.Width > 0 && len(m.UVs) == corners; b.mapped {
		b.Lightmap = &image.NRGBA{Pix: m.Pixels, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
		return
	}
	if m.Width > 0 {
		b.Warnings = append(b.Warnings, "the lightmap was baked for another level, so this one is drawn without shadows")
	}
	b.Lightmap = openAir(b.light.OpenShade())
}

func (b *builder) finish(m *scene.Mesh, material scene.Material) Finish {
	if isBlank(m, material) {
		return Finish{Texture: tiles()}
	}
	f := Finish{Glows: material.Emissive != [3]float32{}, Clear: m.Clear}
	if material.Texture == nil || len(m.UVs) == 0 {
		return f
	}
	decoded, seen := b.pictures[material.Texture]
	if !seen {
		var err error
		if decoded, err = picture.Decode(material.Texture); err != nil {
			b.Warnings = append(b.Warnings, fmt.Sprintf("material %q is drawn without its texture: %v", material.Name, err))
		}
		b.pictures[material.Texture] = decoded
	}
	if decoded != nil {
		f.Texture, f.Cutoff = decoded, material.Cutoff
	}
	return f
}

func (b *builder) addMesh(m *scene.Mesh, material scene.Material) {
	finish := b.finish(m, material)
	batch, ok := b.batches[finish]
	if !ok {
		batch = len(b.Batches)
		b.batches[finish], b.Batches, b.areas = batch, append(b.Batches, Batch{Finish: finish}), append(b.areas, [2]float32{})
	}
	clear(b.shared)
	for t := range m.Triangles() {
		b.addTriangle(batch, b.side(m, material, t, false))
		if lighting.TwoSided(material) {
			b.addTriangle(batch, b.side(m, material, t, true))
		}
		b.corner += 3
	}
}

// side returns the front or the back of a mesh's t-th triangle.
func (b *builder) side(m *scene.Mesh, material scene.Material, t int, back bool) (corners [3]Vertex) {
	p, q, r := m.Triangle(t)
	face := q.Sub(p).Cross(r.Sub(p)).Unit()
	for i, index := range m.Indices[3*t:][:3] {
		v, normal := &corners[i], face
		v.At, v.Tint = m.Positions[index], material.Color
		if len(m.Normals) > 0 {
			normal = m.Normals[index]
		}
		if len(m.UVs) > 0 {
			v.UV = m.UVs[index]
		}
		for c := range 3 {
			if v.Glow[c] = material.Emissive[c] * b.light.Glow; len(m.Colors) > 0 {
				v.Tint[c] *= m.Colors[index][c]
			}
		}
		if isBlank(m, material) {
			dress(v, face, back)
		}
		v.LightUV = b.lightUV(b.corner+i, normal, back)
	}
	if back {
		corners[1], corners[2] = corners[2], corners[1]
	}
	return corners
}

func (b *builder) lightUV(corner int, normal geom.Vec3, back bool) [2]float32 {
	switch m := &b.light.Map; {
	case !b.mapped && back:
		return openAirUV(normal.Scale(-1))
	case !b.mapped:
		return openAirUV(normal)
	case back && len(m.BackUVs) == len(m.UVs):
		return m.BackUVs[corner]
	default:
		return m.UVs[corner]
	}
}

func (b *builder) addTriangle(batch int, corners [3]Vertex) {
	p, q, r := corners[0].At, corners[1].At, corners[2].At
	middle, area := p.Add(q).Add(r).Scale(1/(3*b.cell)), q.Sub(p).Cross(r.Sub(p))
	up := max(area.Y, 0)
	b.areas[batch][0] += up
	b.areas[batch][1] += area.Len()
	b.floors[0] += float64(up * middle.Y * b.cell)
	b.floors[1] += float64(up)

	key, chunks := [3]int{batch, geom.Floor(middle.X), geom.Floor(middle.Z)}, &b.Batches[batch].chunks
	at, ok := b.chunks[key]
	if !ok {
		at = len(*chunks)
		b.chunks[key], *chunks = at, append(*chunks, chunk{box: geom.EmptyBox()})
	}
	c := &(*chunks)[at]
	indices := b.index(corners)
	c.box, c.indices = c.box.With(p).With(q).With(r), append(c.indices, indices[:]...)
}

// index adds a triangle's corners, sharing them where it can, and turns it so that the last is its own.
func (b *builder) index(corners [3]Vertex) (indices [3]uint32) {
	box, last := [4]float32{1, 1, 0, 0}, -1
	for i, v := range corners {
		index, ok := b.shared[v]
		if !ok {
			index = uint32(len(b.Vertices))
			b.shared[v], b.Vertices = index, append(b.Vertices, v)
		}
		if indices[i] = index; b.Vertices[index].LightBox == [4]float32{} {
			last = i
		}
		u, w := v.LightUV[0], v.LightUV[1]
		box = [4]float32{min(box[0], u), min(box[1], w), max(box[2], u), max(box[3], w)}
	}
	if last < 0 {
		last, indices[2], b.Vertices = 2, uint32(len(b.Vertices)), append(b.Vertices, corners[2])
	}
	b.Vertices[indices[last]].LightBox = box
	return [3]uint32{indices[(last+1)%3], indices[(last+2)%3], indices[last]}
}

// order puts walls before floors, of which they hide most, and what is clear last.
func (b *builder) order() {
	for i, area := range b.areas {
		b.Batches[i].floor = area[0] / max(area[1], 1e-9)
	}
	rank := func(batch Batch) float32 {
		if batch.Clear {
			return 2
		}
		return batch.floor
	}
	slices.SortStableFunc(b.Batches, func(p, q Batch) int { return cmp.Compare(rank(p), rank(q)) })
}
