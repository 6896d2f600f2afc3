package streetmap

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

const bayWidth = 3.2 // metres from one window to the next, about

// erect makes the triangles.
func (t *town) erect(showing map[coat]overlay.Shape) {
	surfaces := t.draft.Map.Surfaces
	for c, shape := range inOrder(showing) {
		s := surfaces[0]
		surfaces = surfaces[1:]
		l := look{name: c.kind, color: c.color, cost: s.Cost}
		if c.kind == "building" {
			continue
		}
		if c.height == 0 || s.Cost > 0 { // a barrier that people may cross lies flat
			t.part(l).flat(s.Pieces, 0, true)
			continue
		}
		m := t.part(l)
		m.flat(s.Pieces, c.height, true)
		for _, side := range straightened(shape) {
			m.wall(t.plan(side.From), t.plan(side.To), 0, c.height, [2]float32{}, [2]float32{})
		}
	}
	passages := t.passageIndex()
	for _, b := range t.buildings {
		t.erectBuilding(b, passages)
	}
	for f, p := range t.points {
		if f.Tags.Is("natural", "tree") {
			t.plant(p, rng.New(t.Seed, rng.Key(f.ID)))
		}
	}
}

func straightened(shape overlay.Shape) overlay.Shape {
	return sheet.OutlineOf(shape).Straightened().Rim()
}

// passageIndex returns a function that gives the passages that may meet a shape.
func (t *town) passageIndex() func(overlay.Shape) overlay.Shape {
	rings := overlay.Union(t.layers[passageLayer]).Rings()
	boxes := make([]overlay.Segment, len(rings))
	for i, ring := range rings {
		boxes[i].From, boxes[i].To = ring.Bounds()
	}
	return func(shape overlay.Shape) (near overlay.Shape) {
		low, high := shape.Bounds()
		for i, ring := range rings {
			if from, to := boxes[i].From, boxes[i].To; from.X <= high.X && to.X >= low.X && from.Z <= high.Z && to.Z >= low.Z {
				near = append(near, ring...)
			}
		}
		return near
	}
}

// erectBuilding leaves the ground floor open where a passage goes through, and makes that floor the building's shape.
func (t *town) erectBuilding(b *building, passages func(overlay.Shape) overlay.Shape) {
	whole, overhang, base := b.shape, b.shape, b.base
	if b.grounded() {
		near := passages(whole)
		if overhang = overlay.Intersect(whole, near); overhang != nil {
			base, b.shape = passageHeight, straightened(overlay.Subtract(whole, near))
			t.walls(b, b.shape, 0, base)
		}
	}
	top := max(b.top, base+canopyDepth)
	t.walls(b, whole, base, top)
	t.part(look{name: fmt.Sprint("roofs ", b.roof+1), color: roofColors[b.roof]}).flat(t.pieces(whole), top, true)
	t.plain(b).flat(t.pieces(overhang), base, false)
}

func (t *town) plain(b *building) mesh {
	return t.part(look{name: fmt.Sprint("plain walls ", b.walls+1), color: wallColors[b.walls]})
}

// walls gives each side a whole number of windows and storeys.
func (t *town) walls(b *building, shape overlay.Shape, low, high float64) {
	storeys := float32(math.Round((high - low) / t.Storey))
	for _, side := range shape {
		from, to := t.plan(side.From), t.plan(side.To)
		bays := float32(math.Floor(distance(from, to)/bayWidth + 0.25))
		if bays == 0 || storeys == 0 || b.Tags.Is("building", sheds...) {
			t.plain(b).wall(from, to, low, high, [2]float32{}, [2]float32{})
			continue
		}
		glazed := look{name: fmt.Sprint("walls ", b.walls+1), color: wallColors[b.walls], texture: bayTexture}
		t.part(glazed).wall(from, to, low, high, [2]float32{0, storeys}, [2]float32{bays, 0})
	}
}

// plant adds a tree, which is in nobody's way.
func (t *town) plant(at orb.Point, luck rng.Stream) {
	const sides, trunk, clear = 5, 0.2, 2.6
	size, turn := 0.8+0.5*luck.Float64(), luck.Float64()
	corner := func(i int, radius float64) orb.Point {
		sin, cos := math.Sincos(2 * math.Pi * (turn - float64(i)/sides))
		return moved(at, orb.Point{cos, sin}, radius*size)
	}
	for i := range 3 {
		t.part(trunkLook).wall(corner(i*sides/3, trunk), corner((i+1)*sides/3, trunk), 0, clear+1, [2]float32{}, [2]float32{})
	}
	leaves := t.part(leavesLook)
	for i := range sides {
		a, b := upright(corner(i, 2.2), clear+1.2*size), upright(corner(i+1, 2.2), clear+1.2*size)
		c, d := upright(corner(i+1, 1.5), clear+3.6*size), upright(corner(i, 1.5), clear+3.6*size)
		leaves.face(upright(at, clear), a, b)
		leaves.face(a, d, c, b)
		leaves.face(d, upright(at, clear+4.8*size), c)
	}
}
