package scene

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
)

func scattered(r *rand.Rand, reach float32) geom.Vec3 {
	return geom.Vec3{X: 2*r.Float32() - 1, Y: 2*r.Float32() - 1, Z: 2*r.Float32() - 1}.Scale(reach)
}

// soup scatters triangles of all sizes over three meshes, of which the last is decoration.
func soup(r *rand.Rand, triangles int) *Scene {
	s := &Scene{Meshes: make([]Mesh, 3)}
	s.Meshes[2].Decoration = true
	for range triangles {
		m, at, size := &s.Meshes[r.IntN(3)], scattered(r, 10), 0.2+8*r.Float32()*r.Float32()
		for range 3 {
			m.Indices, m.Positions = append(m.Indices, uint32(len(m.Positions))), append(m.Positions, at.Add(scattered(r, size)))
		}
	}
	return s
}

func wide(v geom.Vec3) r3.Vec { return v.World(r3.Vec{}) }

// bruteForce is Möller and Trumbore's test on every solid triangle, in float64.
// It is unsure of a ray that grazes a triangle or one of its edges, or ends on it.
func bruteForce(s *Scene, from, dir geom.Vec3, far float32) (hits []Hit, sure bool) {
	const slack = 1e-3
	for mesh := range s.Meshes[:2] {
		for i := range s.Meshes[mesh].Triangles() {
			a, b, c := s.Meshes[mesh].Triangle(i)
			e1, e2, toFrom := r3.Sub(wide(b), wide(a)), r3.Sub(wide(c), wide(a)), r3.Sub(wide(from), wide(a))
			p, q := r3.Cross(wide(dir), e2), r3.Cross(toFrom, e1)
			det := r3.Dot(e1, p)
			u, v, distance := r3.Dot(toFrom, p)/det, r3.Dot(wide(dir), q)/det, r3.Dot(e2, q)/det
			margin := min(u, v, 1-u-v, distance, float64(far)-distance)
			if margin > -slack && (margin < slack || math.Abs(det) < 0.02*r3.Norm(e1)*r3.Norm(e2)) {
				return nil, false
			}
			if margin > 0 {
				hits = append(hits, Hit{Distance: float32(distance), Back: det < 0, Mesh: mesh, Triangle: i, U: float32(u), V: float32(v)})
			}
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int { return int(math.Copysign(1, float64(a.Distance-b.Distance))) })
	for i := 1; i < len(hits); i++ {
		if hits[i].Distance-hits[i-1].Distance < slack {
			return nil, false
		}
	}
	return hits, true
}

func sameHit(a, b Hit) bool {
	return a.Mesh == b.Mesh && a.Triangle == b.Triangle && a.Back == b.Back &&
		max(geom.Abs(a.Distance-b.Distance), geom.Abs(a.U-b.U), geom.Abs(a.V-b.V)) < 2e-3
}

func TestRaysAgreeWithBruteForce(t *testing.T) {
	axes := []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		s := soup(r, rapid.IntRange(0, 400).Draw(t, "triangles"))
		b := NewBVH(s, Solid)
		for i := range 60 {
			from, dir, far := scattered(r, 12), scattered(r, 1).Unit(), 40*r.Float32()
			if i < len(axes) {
				dir = axes[i]
			}
			want, sure := bruteForce(s, from, dir, far)
			if !sure {
				continue
			}
			compared += len(want)
			if got := b.CastAll(from, dir, far, nil); !slices.EqualFunc(got, want, sameHit) {
				t.Fatalf("CastAll gives %v, want %v", got, want)
			}
			if got, ok := b.Cast(from, dir, far); ok != (len(want) > 0) || ok && !sameHit(got, want[0]) {
				t.Fatalf("Cast gives %v, %v; want the first of %v", got, ok, want)
			}
			if got := b.Blocked(from, from.Add(dir.Scale(far))); got != (len(want) > 0) {
				t.Fatalf("Blocked gives %v, with %d in the way", got, len(want))
			}
		}
	})
	if compared == 0 {
		t.Error("no ray hit anything")
	}
}

func TestDistanceAgreesWithDenseSamples(t *testing.T) {
	const steps = 40
	r := rand.New(rand.NewPCG(1, 2))
	s := soup(r, 90)
	b := NewBVH(s, nil)
	for range 60 {
		p, want, slack := scattered(r, 12), infinity, float32(0)
		for _, m := range s.Meshes {
			for i := range m.Triangles() {
				first, second, third := m.Triangle(i)
				for cell := range (steps + 1) * (steps + 1) {
					u, v := float32(cell%(steps+1))/steps, float32(cell/(steps+1))/steps
					want = min(want, p.Dist(first.Lerp(second.Lerp(third, v), u)))
				}
				slack = max(slack, (first.Dist(second)+second.Dist(third))/steps/2)
			}
		}
		got := b.Distance(p)
		if got > want+1e-4 || got < want-slack || !b.Touches(p, got+1e-3) || b.Touches(p, got*0.99) {
			t.Fatalf("at %v the distance is %v, want %v, and Touches must agree", p, got, want)
		}
	}
}

// hills is a sheet of squares, cut into triangles that share their corners.
func hills(across int) *Scene {
	var m Mesh
	for i := range (across + 1) * (across + 1) {
		x, z := float32(i%(across+1)), float32(i/(across+1))
		m.Positions = append(m.Positions, geom.Vec3{X: x * 0.7, Y: 0.3 * float32(math.Sin(float64(x+2*z))), Z: z * 0.7})
		if n, row := uint32(i), uint32(across+1); int(x) < across && int(z) < across {
			m.Indices = append(m.Indices, n, n+row, n+1, n+1, n+row, n+row+1)
		}
	}
	return &Scene{Meshes: []Mesh{m}}
}

func TestARayThroughAnEdgeOrACornerHitsOnce(t *testing.T) {
	s := hills(12)
	b, r := NewBVH(s, nil), rand.New(rand.NewPCG(3, 4))
	for i := range s.Meshes[0].Triangles() {
		p, q, _ := s.Meshes[0].Triangle(i)
		for _, at := range []geom.Vec3{p, p.Lerp(q, 0.5), p.Lerp(q, r.Float32())} {
			if min(at.X, at.Z) < 0.1 || max(at.X, at.Z) > 8.3 {
				continue
			}
			for _, up := range []geom.Vec3{{Y: 1}, scattered(r, 0.3).Flat().At(1).Unit()} {
				if hits := b.CastAll(at.Add(up.Scale(9)), up.Scale(-1), 20, nil); len(hits) != 1 {
					t.Fatalf("%d hits at %v from %v", len(hits), at, up)
				}
			}
		}
	}
}

func TestVectorAndPortableKernelsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	b := NewBVH(soup(r, 300), nil)
	for range 300 {
		var ray ray
		ray.aim(scattered(r, 12), scattered(r, 1).Flat().At(float32(r.IntN(2))), 30)
		for i := range b.nodes {
			var vector, portable [lanes]float32
			if enteredBoxes(&b.nodes[i], &ray, &vector) != enteredBoxesPortable(&b.nodes[i], &ray, &portable) || vector != portable {
				t.Fatalf("they differ on node %d", i)
			}
		}
		for i := range b.packs {
			if facedTriangles(&b.packs[i], &ray) != facedTrianglesPortable(&b.packs[i], &ray) {
				t.Fatalf("they differ on pack %d", i)
			}
		}
	}
}

func TestAwkwardScenesAndRays(t *testing.T) {
	var stacked, dwindling Mesh
	for i := range 3000 {
		size := float32(math.Pow(1.005, float64(i-2000)))
		for _, corner := range []geom.Vec3{{X: 1}, {X: 1, Z: 1}, {X: 2}} {
			stacked.Indices, stacked.Positions = append(stacked.Indices, uint32(len(stacked.Positions))), append(stacked.Positions, corner)
			dwindling.Indices, dwindling.Positions = stacked.Indices, append(dwindling.Positions, corner.Scale(size))
		}
	}
	nan, down := float32(math.NaN()), geom.Vec3{Y: -1}
	for _, m := range []Mesh{stacked, dwindling, {}} {
		b := NewBVH(&Scene{Meshes: []Mesh{m}}, nil)
		if hit, ok := b.Cast(geom.Vec3{X: 1.2, Y: 2, Z: 0.2}, down, infinity); ok != (m.Triangles() > 0) || ok && hit.Distance != 2 {
			t.Errorf("with %d triangles: %v, %v", m.Triangles(), hit, ok)
		}
		for _, ray := range [][2]geom.Vec3{{{X: nan}, down}, {{Y: 1}, {X: nan}}, {{X: 1.2, Y: 1, Z: 0.2}, {}}, {{Y: infinity}, down}} {
			if hit, ok := b.Cast(ray[0], ray[1], infinity); ok {
				t.Errorf("%v hits at %v", ray, hit)
			}
		}
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	b, room := NewBVH(hills(12), nil), make([]Hit, 8)
	above, below, down := geom.Vec3{X: 3, Y: 2, Z: 3}, geom.Vec3{X: 3, Y: -2, Z: 3}, geom.Vec3{Y: -1}
	if allocations := testing.AllocsPerRun(10, func() {
		b.Cast(above, down, 9)
		b.CastAll(above, down, 9, room)
		b.Blocked(above, below)
		b.Inside(below)
		b.Touches(above, 3)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkNewBVH(b *testing.B) {
	s := hills(224) // 100,000 triangles
	for b.Loop() {
		NewBVH(s, nil)
	}
}

func BenchmarkCast(b *testing.B) {
	index, r := NewBVH(hills(224), nil), rand.New(rand.NewPCG(7, 8))
	for b.Loop() {
		index.Cast(scattered(r, 70).Flat().Add(geom.Vec2{X: 78, Z: 78}).At(1.7), scattered(r, 1).Unit(), infinity)
	}
}
