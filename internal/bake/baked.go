package bake

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

// Baked is what a bake works out. Positions are relative to Origin.
type Baked struct {
	Origin r3.Vec // the level's centre, in its own coordinates
	Mesh   *navmesh.Mesh
	Start  navmesh.Point
	Points *spawnpoint.Set // nil if the bake stopped before this stage
	Light  *lighting.Baked // likewise
}

// anchor is the section that is not cached, being quick to work out.
type anchor struct {
	Origin r3.Vec
	Start  navmesh.Point
}

const anchorName = "start"

func (b *Baked) anchor() section {
	return section{name: anchorName, data: appendFixed(nil, anchor{b.Origin, b.Start})}
}

// Encode returns the bake as bytes for [Decode]. Equal bakes give equal bytes.
func (b *Baked) Encode() []byte {
	sections := []section{b.anchor(), {name: string(Navmesh), data: b.Mesh.Encode()}}
	if b.Points != nil {
		sections = append(sections, section{name: string(SpawnPoints), data: b.Points.Encode()})
	}
	if b.Light != nil {
		sections = append(sections, section{name: string(Light), data: b.Light.Encode()})
	}
	return pack(sections)
}

// Decode reads what [Baked.Encode] wrote. The bytes need not be trusted.
func Decode(data []byte) (*Baked, error) {
	b, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("cannot read the bake: %w", err)
	}
	return b, nil
}

func decode(data []byte) (*Baked, error) {
	sections, err := unpack(data)
	if err != nil {
		return nil, err
	}
	b := &Baked{}
	mesh, _ := find(sections, string(Navmesh))
	if b.Mesh, err = navmesh.Decode(mesh.data); err != nil {
		return nil, err
	}
	start, _ := find(sections, anchorName)
	if err := b.decodeAnchor(start.data); err != nil {
		return nil, err
	}
	if points, ok := find(sections, string(SpawnPoints)); ok {
		if b.Points, err = spawnpoint.Decode(points.data, b.Mesh); err != nil {
			return nil, err
		}
	}
	if light, ok := find(sections, string(Light)); ok {
		if b.Light, err = lighting.Decode(light.data); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *Baked) decodeAnchor(data []byte) error {
	var a anchor
	if n, err := binary.Decode(data, binary.LittleEndian, &a); err != nil || n != len(data) {
		return errDamaged
	}
	if sum := r3.Norm(a.Start.Pos.World(a.Origin)); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errDamaged
	}
	if a.Start.Poly < 0 || int(a.Start.Poly) >= b.Mesh.Polys() {
		return errors.New("its start is not on its navmesh")
	}
	b.Origin, b.Start = a.Origin, a.Start
	return nil
}

// World returns a position in the level's own coordinates, to the millimetre.
func (b *Baked) World(p geom.Vec3) [3]float64 {
	v := p.World(b.Origin)
	round := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding zero turns −0 into 0
	return [3]float64{round(v.X), round(v.Y), round(v.Z)}
}
