package lighting

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/lightprobe"
)

// A lightmap spends several texels and many rays on each separate piece of a level, however small.
// Where there are too many small pieces, as in foliage, one in each cube of space is lit, and the
// others there show its light. All of them still cast shadows.

// loan says that a face shows the light of another.
type loan struct {
	face, lender int32
	opposed      bool // its front looks the way of the lender's back
}

// thinLeaves chooses at most so many leaves to light, and returns the loans to the rest, and the width of the cubes.
func (g *geometry) thinLeaves(most int) (loans []loan, cube float64) {
	if len(g.triangles) <= most {
		return nil, 0
	}
	leaves := g.leaves()
	if len(leaves) <= most {
		return nil, 0
	}
	for cube = 0.5; ; cube *= 1.26 { // twice the volume
		if loans = g.lend(leaves, cube); len(leaves)-len(loans) <= most {
			return loans, cube
		}
	}
}

// lend makes the first leaf in each cube the lender to the rest. Those with a lit back keep to their own kind.
func (g *geometry) lend(leaves []int32, cube float64) (loans []loan) {
	type home struct {
		x, y, z  int
		twoSided bool
	}
	lenders := map[home]int32{}
	for _, face := range leaves {
		p := r3.Scale(1/cube, g.triangles[face].Corners[0])
		at := home{int(math.Floor(p.X)), int(math.Floor(p.Y)), int(math.Floor(p.Z)), g.meshes[g.meshOf[face]].surface.TwoSided}
		if lender, known := lenders[at]; known {
			loans = append(loans, loan{face, lender, at.twoSided && r3.Dot(g.front(face), g.front(lender)) < 0})
		} else {
			lenders[at] = face
		}
	}
	return loans
}

// front returns a face's normal, as long as twice its area.
func (g *geometry) front(face int32) r3.Vec { return r3.Triangle(g.triangles[face].Corners).Normal() }

// leaves returns the faces of the pieces that are small, do not glow, and share no corner with anything else.
func (g *geometry) leaves() (leaves []int32) {
	const largest, mostFaces = 1, 8 // m²; a crate has more faces
	pieces, first := geom.NewSets(len(g.triangles)), map[geom.Vec3]int32{}
	for face := range int32(len(g.triangles)) {
		for _, corner := range g.triangles[face].Corners {
			if other, known := first[narrow(corner)]; known {
				pieces.Join(face, other)
			} else {
				first[narrow(corner)] = face
			}
		}
	}
	areas, faces := make([]float64, len(g.triangles)), make([]int32, len(g.triangles))
	for face := range int32(len(g.triangles)) {
		areas[pieces.Root(face)] += r3.Norm(g.front(face)) / 2
		faces[pieces.Root(face)]++
	}
	for face := range int32(len(g.triangles)) {
		glows := g.meshes[g.meshOf[face]].surface.Emission != lightprobe.RGB{}
		if piece := pieces.Root(face); areas[piece] <= largest && faces[piece] <= mostFaces && !glows {
			leaves = append(leaves, face)
		}
	}
	return leaves
}

// withoutBorrowers returns the triangles with no area left to those that borrow, so that the lightmap passes them over.
func (g *geometry) withoutBorrowers(loans []loan) []lightprobe.Triangle {
	if loans == nil {
		return g.triangles
	}
	triangles := slices.Clone(g.triangles)
	for _, l := range loans {
		triangles[l.face] = lightprobe.Triangle{}
	}
	return triangles
}

// repay gives each borrower its lender's place in the lightmap.
func repay(m *lightprobe.Lightmap, loans []loan) {
	for _, l := range loans {
		if m.Front[l.face], m.Back[l.face] = m.Front[l.lender], m.Back[l.lender]; l.opposed {
			m.Front[l.face], m.Back[l.face] = m.Back[l.face], m.Front[l.face]
		}
	}
}
