package spawnpoint

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// A set is stored as a header, its points and its rejections, each field by field and little-endian.
type header struct {
	Version                  uint32
	Spacing                  float32
	Points, Filled, Rejected uint32
}

var errDamaged = errors.New("the spawn points are damaged, or of another version or navmesh; bake again")

// Encode returns the set as bytes for [Decode].
func (s *Set) Encode() (data []byte) {
	h := header{Version, s.Spacing, uint32(len(s.Points)), uint32(s.Filled), uint32(len(s.Rejected))}
	for _, part := range []any{h, s.Points, s.Rejected} {
		data, _ = binary.Append(data, binary.LittleEndian, part) // fails only for a type of no fixed size
	}
	return data
}

// Decode reads what [Set.Encode] wrote for that mesh. It checks every value, since a client gets sets from a server.
func Decode(data []byte, mesh *navmesh.Mesh) (*Set, error) {
	var h header
	at, err := binary.Decode(data, binary.LittleEndian, &h)
	size := int64(h.Points)*int64(binary.Size(Point{})) + int64(h.Rejected)*int64(binary.Size(Rejection{}))
	if err != nil || h.Version != Version || size != int64(len(data)-at) || h.Filled > h.Points || !(h.Spacing > 0 && finite(h.Spacing)) {
		return nil, errDamaged
	}
	s := &Set{Spacing: h.Spacing, Points: make([]Point, h.Points), Filled: int(h.Filled), Rejected: make([]Rejection, h.Rejected)}
	for _, part := range []any{s.Points, s.Rejected} {
		n, err := binary.Decode(data[at:], binary.LittleEndian, part)
		if err != nil {
			return nil, errDamaged
		}
		at += n
	}
	box := mesh.Bounds()
	astray := func(p Point) bool {
		return p.Poly < 0 || int(p.Poly) >= mesh.Polys() || !near(box, p.Pos) || !(p.Ground >= 0 && finite(p.Ground))
	}
	senseless := func(r Rejection) bool { return int(r.Why) >= len(Reasons) || !finite(r.At.X+r.At.Y+r.At.Z) }
	if slices.ContainsFunc(s.Points, astray) || slices.ContainsFunc(s.Rejected, senseless) {
		return nil, errDamaged
	}
	return s, nil
}

func finite(x float32) bool { return geom.Abs(x) <= math.MaxFloat32 }

// near reports whether p is over or under the box, give or take rounding.
func near(box geom.Box, p geom.Vec3) bool {
	const slack = 1 // metre
	return p.X >= box.Min.X-slack && p.X <= box.Max.X+slack && p.Z >= box.Min.Z-slack && p.Z <= box.Max.Z+slack && finite(p.Y)
}
