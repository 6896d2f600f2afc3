package lightprobe

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// side is the front or the back of a triangle: twice its index, plus one for the back.
type side int32

func sideOf(face int, back bool) side {
	if back {
		return side(2*face + 1)
	}
	return side(2 * face)
}

func (s side) face() int  { return int(s >> 1) }
func (s side) back() bool { return s&1 == 1 }

// turn takes a normal of the triangle's front to this side.
func (s side) turn(normal r3.Vec) r3.Vec { return r3.Scale(float64(1-2*(s&1)), normal) }

// surfaces is a list of triangles, and how they join.
type surfaces struct {
	triangles []Triangle
	flat      []r3.Vec    // unit normals; zero where there is no area
	areas     []float64   // m²
	smooth    [][3]r3.Vec // unit normals at the corners
	vertices  [][3]int32  // corners within a millimetre have the same number
	meeting   [][]corner  // by vertex
}

type corner struct {
	face int32
	nth  int8
}

func newSurfaces(triangles []Triangle) *surfaces {
	n := len(triangles)
	s := &surfaces{triangles: triangles, flat: make([]r3.Vec, n), areas: make([]float64, n), smooth: make([][3]r3.Vec, n), vertices: make([][3]int32, n)}
	numbers := map[[3]int64]int32{}
	for face := range triangles {
		cross := triangles[face].cross()
		if !finite(cross) || r3.Norm2(cross) < 1e-20 {
			continue
		}
		s.flat[face], s.areas[face] = unit(cross), length(cross)/2
		for nth, p := range triangles[face].Corners {
			key := [3]int64{int64(math.Round(p.X * 1000)), int64(math.Round(p.Y * 1000)), int64(math.Round(p.Z * 1000))}
			vertex, known := numbers[key]
			if !known {
				vertex = int32(len(s.meeting))
				numbers[key], s.meeting = vertex, append(s.meeting, nil)
			}
			s.vertices[face][nth] = vertex
			s.meeting[vertex] = append(s.meeting[vertex], corner{int32(face), int8(nth)})
		}
	}
	for face := range triangles {
		if s.areas[face] > 0 {
			s.smooth[face] = [3]r3.Vec{s.normalAt(face, 0), s.normalAt(face, 1), s.normalAt(face, 2)}
		}
	}
	return s
}

// normalAt returns the normal with which a corner is shaded. Where none was given, gentle creases
// between small triangles are taken for a curve; a large triangle is surely meant to be flat.
func (s *surfaces) normalAt(face, nth int) r3.Vec {
	const crease, largest, mostMeeting = 0.866, 8, 64 // cos 30°; m²
	own, given := s.flat[face], unit(s.triangles[face].Normals[nth])
	meeting := s.meeting[s.vertices[face][nth]]
	meeting = meeting[:min(len(meeting), mostMeeting)]
	switch {
	case r3.Dot(given, own) > 0.1 && !s.cushioned(face, given, meeting):
		return given
	case given == (r3.Vec{}) && s.areas[face] > largest, len(meeting) == mostMeeting:
		return own
	}
	var sum r3.Vec
	for _, c := range meeting {
		if r3.Dot(s.flat[c.face], own) > crease {
			sum = along(sum, s.flat[c.face], s.areas[c.face])
		}
	}
	return unit(sum)
}

// cushioned reports whether a given normal is shared across a sharp edge, or is bent far towards a
// mere bevel. Some exporters smooth everything, and a box that is shaded so looks like a cushion.
func (s *surfaces) cushioned(face int, given r3.Vec, meeting []corner) bool {
	const sharp, bent, large = 0.26, 0.94, 1 // cos 75°; cos 20°; m²
	own := s.flat[face]
	return s.areas[face] > large && r3.Dot(given, own) < bent || slices.ContainsFunc(meeting, func(c corner) bool {
		return r3.Dot(s.flat[c.face], own) < sharp && r3.Dot(unit(s.triangles[c.face].Normals[c.nth]), given) > 0.999
	})
}

// continuous reports whether two corners at one vertex are shaded alike.
func (s *surfaces) continuous(a, b corner) bool {
	const alike = 0.99 // cos 8°
	return r3.Dot(s.smooth[a.face][a.nth], s.smooth[b.face][b.nth]) > alike
}
