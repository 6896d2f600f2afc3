package navmesh

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// A mesh is stored as little-endian 32-bit words:
//
//	format inset climb
//	surfaces × (minX minZ stepX stepZ columns rows heights…)
//	polygons × (surface cost corners × (x z twin))
//	zones × (polygons × polygon), if there are any
//
// where "n ×" is a count and then that many records.
const format = 1

var errDamaged = errors.New("the navmesh is damaged or of another version; bake again")

// Encode returns the mesh as bytes for [Decode].
func (m *Mesh) Encode() []byte {
	var data []byte
	ints := func(values ...int32) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint32(data, uint32(v))
		}
	}
	floats := func(values ...float32) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
	}
	ints(format)
	floats(m.inset, m.climb)
	ints(int32(len(m.surfaces)))
	for _, s := range m.surfaces {
		floats(s.Min.X, s.Min.Z, s.Step.X, s.Step.Z)
		ints(s.Columns, s.Rows)
		floats(s.Heights...)
	}
	ints(int32(len(m.polys)))
	for _, p := range m.polys {
		ints(p.surface)
		floats(p.cost)
		ints(p.end - p.first)
		for e := p.first; e < p.end; e++ {
			floats(m.corners[e].X, m.corners[e].Z)
			ints(m.twin[e])
		}
	}
	if len(m.zones) > 0 {
		ints(int32(len(m.zones)))
	}
	for _, polys := range m.zones {
		ints(int32(len(polys)))
		ints(polys...)
	}
	return data
}

// Decode reads what [Mesh.Encode] wrote. It checks all that a query relies on, since a client gets meshes from a server.
func Decode(data []byte) (*Mesh, error) {
	r := &words{data: data}
	r.require(r.int() == format)
	m := &Mesh{inset: r.float(), climb: r.float()}
	m.surfaces = make([]Surface, r.count(10))
	for i := range m.surfaces {
		s := Surface{Min: r.vec(), Step: r.vec(), Columns: r.count(1), Rows: r.count(1)}
		if !r.require(min(s.Columns, s.Rows) >= 2 && min(s.Step.X, s.Step.Z) > 0 && int(s.Columns)*int(s.Rows) <= len(r.data)/4) {
			return nil, errDamaged
		}
		s.Heights = make([]float32, s.Columns*s.Rows)
		for k := range s.Heights {
			s.Heights[k] = r.float()
		}
		m.surfaces[i] = s
	}
	m.polys = make([]polygon, r.count(12))
	for i := range m.polys {
		p := polygon{surface: r.int(), cost: r.float(), first: int32(len(m.corners))}
		for range r.count(3) {
			m.corners, m.twin = append(m.corners, r.vec()), append(m.twin, r.int())
		}
		p.end = int32(len(m.corners))
		r.require(p.surface >= 0 && int(p.surface) < len(m.surfaces) && p.cost > 0 && p.end-p.first >= 3)
		m.polys[i] = p
	}
	if len(r.data) > 0 {
		m.zones = make([][]int32, r.count(1))
	}
	for i := range m.zones {
		for range r.count(1) {
			poly := r.int()
			r.require(poly >= 0 && int(poly) < len(m.polys))
			m.zones[i] = append(m.zones[i], poly)
		}
	}
	if !r.require(len(r.data) == 0) || !m.twinsAgree() {
		return nil, errDamaged
	}
	m.derive()
	return m, nil
}

// twinsAgree reports whether each open edge is its twin's twin, and ends where that starts.
func (m *Mesh) twinsAgree() bool {
	for _, p := range m.polys {
		for e := p.first; e < p.end; e++ {
			twin := m.twin[e]
			if twin != wall && (twin < 0 || int(twin) >= len(m.twin) || m.twin[twin] != e || m.corners[twin] != m.corners[p.next(e)]) {
				return false
			}
		}
	}
	return true
}

// words reads 32-bit words. After anything amiss it gives zeros.
type words struct {
	data []byte
	bad  bool
}

func (r *words) require(holds bool) bool {
	r.bad = r.bad || !holds
	return !r.bad
}

func (r *words) int() int32 {
	if !r.require(len(r.data) >= 4) {
		return 0
	}
	v := binary.LittleEndian.Uint32(r.data)
	r.data = r.data[4:]
	return int32(v)
}

func (r *words) float() float32 {
	v := math.Float32frombits(uint32(r.int()))
	r.require(geom.Abs(v) < 1e9)
	return v
}

func (r *words) vec() geom.Vec2 { return geom.Vec2{X: r.float(), Z: r.float()} }

// count reads the number of records to come, each of at least so many words.
func (r *words) count(each int) int32 {
	if n := r.int(); r.require(n >= 0 && int(n) <= len(r.data)/4/each) {
		return n
	}
	return 0
}
