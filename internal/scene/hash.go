package scene

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// GeometryHash identifies what is solid, with its markup and sidedness: all that a navmesh depends on.
func (s *Scene) GeometryHash() [32]byte {
	h := newHasher()
	fmt.Fprint(h, s.Origin)
	for i := range s.Meshes {
		if m := &s.Meshes[i]; Solid(m) {
			h.triangles(m)
			fmt.Fprint(h, s.Materials[m.Material].DoubleSided)
		}
	}
	for _, floor := range s.Sheets {
		fmt.Fprint(h, floor.Plane, floor.Areas, floor.Rough)
	}
	return h.sum()
}

// Hash identifies everything in the scene but the names of its files.
func (s *Scene) Hash() [32]byte {
	h := newHasher()
	fmt.Fprint(h, s.Origin, len(s.Meshes), len(s.Materials))
	for i := range s.Meshes {
		m := &s.Meshes[i]
		h.triangles(m)
		fmt.Fprintf(h, "%q %v", m.Name, []any{m.Material, m.Hidden, m.Decoration, m.Clear, len(m.UVs), len(m.Colors)})
		h.vectors(m.Normals)
		for _, uv := range m.UVs {
			h.floats(uv[:]...)
		}
		for _, c := range m.Colors {
			h.floats(c[:]...)
		}
	}
	pictures := map[*Image][32]byte{nil: {}}
	for _, m := range s.Materials {
		if _, known := pictures[m.Texture]; !known {
			pictures[m.Texture] = sha256.Sum256(m.Texture.Data)
		}
		fmt.Fprintf(h, "%q %v", m.Name, []any{m.Color, m.Emissive, m.Cutoff, m.DoubleSided, pictures[m.Texture]})
	}
	fmt.Fprintf(h, "%#v %#v", append([]Light{}, s.Lights...), append([]Marker{}, s.Markers...)) // fmt sorts maps
	if fmt.Fprint(h, s.Credit); s.Map != nil {
		fmt.Fprint(h, s.Map.Projection.Origin(), s.Map.Notes)
	}
	return h.sum()
}

type hasher struct {
	*bufio.Writer
	state hash.Hash
}

func newHasher() hasher {
	state := sha256.New()
	return hasher{bufio.NewWriter(state), state}
}

func (h hasher) word(w uint32) { h.Write(binary.LittleEndian.AppendUint32(h.AvailableBuffer(), w)) }

func (h hasher) floats(values ...float32) {
	for _, v := range values {
		h.word(math.Float32bits(v + 0)) // adding zero turns −0 into 0
	}
}

func (h hasher) vectors(vectors []geom.Vec3) {
	h.word(uint32(len(vectors)))
	for _, v := range vectors {
		h.floats(v.X, v.Y, v.Z)
	}
}

// triangles hashes corners, not vertices, so that a new UV seam is not new geometry.
func (h hasher) triangles(m *Mesh) {
	fmt.Fprint(h, m.Unwalkable, m.Cost, len(m.Indices), ";")
	for _, index := range m.Indices {
		p := m.Positions[index]
		h.floats(p.X, p.Y, p.Z)
	}
}

func (h hasher) sum() [32]byte {
	h.Flush()
	return [32]byte(h.state.Sum(nil))
}
