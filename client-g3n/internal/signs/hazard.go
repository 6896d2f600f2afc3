package signs

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/protocol"
)

// look is how a kind of hazard is drawn.
type look struct {
	floor  color.NRGBA
	flames bool
	cloud  float32 // how dense a puff of it is in the middle; zero for none
}

var looks = map[string]look{
	"fire":  {floor: color.NRGBA{255, 84, 16, 255}, flames: true},
	"smoke": {floor: color.NRGBA{88, 84, 84, 255}, cloud: 0.5},
	"gas":   {floor: color.NRGBA{176, 204, 30, 255}, cloud: 0.3},
	"water": {floor: color.NRGBA{30, 110, 225, 255}},
}

// warning is the colours of the stripe round every hazard, by which one of any look reads as danger.
var warning = [2]color.NRGBA{{255, 214, 0, 255}, {24, 22, 22, 255}}

// sides are the ways across a square's sides, each from the corner of its number to the next.
var sides = [4]geom.Vec2{{Z: -1}, {X: 1}, {Z: 1}, {X: -1}}

// hazard is the floor that one covers.
type hazard struct {
	name, word string
	look       look
	size       float32
	spots      []r3.Vec
	squares    []square             // one for each spot
	floors     map[[2]int][]float32 // the heights of the squares in each cell of the grid
}

// square is a spot's share of the floor: it lies on slopes, and stops at walls.
type square struct {
	centre  geom.Vec3
	corners [4]geom.Vec3
}

func (h *hazard) grewInto(told protocol.Hazard) bool {
	return h.name == told.Name && h.size == float32(told.Size) && len(h.spots) <= len(told.Spots) && slices.Equal(h.spots, told.Spots[:len(h.spots)])
}

// grow lays the squares that are new.
func (h *hazard) grow(told protocol.Hazard, mesh *navmesh.Mesh, origin r3.Vec) {
	h.name, h.word, h.size = told.Name, cmp.Or(told.Look, "hazard"), float32(told.Size)
	h.look = cmp.Or(looks[told.Look], look{floor: colorOf(told.Look), cloud: 0.2})
	if h.floors == nil {
		h.floors = map[[2]int][]float32{}
	}
	for _, spot := range told.Spots[len(h.spots):] {
		s := lay(geom.Local(spot, origin), h.size, mesh)
		cell := h.cell(s.centre.Flat())
		h.squares, h.floors[cell] = append(h.squares, s), append(h.floors[cell], s.centre.Y)
	}
	h.spots = told.Spots
}

func lay(centre geom.Vec3, size float32, mesh *navmesh.Mesh) square {
	s := square{centre: centre}
	from, onMesh := mesh.Nearest(centre, navmesh.Reach{Across: 0.1, Vertical: 0.5})
	for i, side := range sides {
		corner := centre.Flat().Add(side.Add(sides[(i+3)%4]).Scale(size / 2))
		if s.corners[i] = corner.At(centre.Y); onMesh {
			s.corners[i] = mesh.MoveAlong(from, corner).Pos
		}
		s.corners[i] = s.corners[i].Add(lift)
	}
	return s
}

// cell counts from the first square, since the wire does not say where the grid starts.
func (h *hazard) cell(at geom.Vec2) [2]int {
	if len(h.squares) == 0 {
		return [2]int{}
	}
	at = at.Sub(h.squares[0].centre.Flat()).Scale(1 / h.size)
	return [2]int{geom.Floor(at.X + 0.5), geom.Floor(at.Z + 0.5)}
}

// continues reports whether there is a square beyond a side of this one, on the same floor or stair.
func (h *hazard) continues(s *square, side int) bool {
	beyond := h.floors[h.cell(s.centre.Flat().Add(sides[side].Scale(h.size)))]
	return slices.ContainsFunc(beyond, func(y float32) bool { return geom.Abs(y-s.centre.Y) < min(0.5+h.size, 2) })
}

func (h *hazard) paint(m *sketch.Marks) {
	fill := alpha(h.look.floor, 0.62)
	for i := range h.squares {
		c := &h.squares[i].corners
		m.Triangle(c[0], c[1], c[2], fill)
		m.Triangle(c[0], c[2], c[3], fill)
	}
	for i := range h.squares {
		s := &h.squares[i]
		for side := range sides {
			if !h.continues(s, side) {
				from, to, width := s.corners[side], s.corners[(side+1)%4], h.size/4
				m.Ribbon(from, from.Lerp(to, 0.5), width, warning[0])
				m.Ribbon(from.Lerp(to, 0.5), to, width, warning[1])
			}
		}
	}
}
