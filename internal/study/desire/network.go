package desire

import (
	"image"
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"golang.org/x/image/vector"

	"github.com/throng-crowd/throng/internal/priority"
)

// What a square of a network is.
const (
	barred = iota
	open   // not paved, but on a shortest route: so every door is joined to the paths
	paved
)

// openCost is how many metres of path somebody who keeps to the paths walks to avoid a metre off them.
const openCost = 10

// network is the paths, as a grid. It takes squares and lines alike, and needs no junction to be mapped as one.
type network struct {
	corner  orb.Point
	side    float64
	columns int
	squares []uint8 // by rows from the south
}

// rim is the barred squares round a grid, which no move can leap.
const rim = 2

func newNetwork(paving []orb.LineString, box orb.Bound) *network {
	const finest, mostSquares, longest = 1, 500_000, 4096
	const leastCover = 40 // of 255: a path is narrow, and must not break where it runs between squares
	width, height := box.Right()-box.Left(), box.Top()-box.Bottom()
	side := max(finest, math.Sqrt(width*height/mostSquares), max(width, height)/longest)
	n := &network{corner: orb.Point{box.Left() - rim*side, box.Bottom() - rim*side}, side: side, columns: int(width/side) + 1 + 2*rim}
	size := image.Rect(0, 0, n.columns, int(height/side)+1+2*rim)
	r := vector.NewRasterizer(size.Dx(), size.Dy())
	for _, ring := range paving {
		for i, p := range clipped(ring, box) {
			if x, y := float32((p[0]-n.corner[0])/side), float32((p[1]-n.corner[1])/side); i == 0 {
				r.MoveTo(x, y)
			} else {
				r.LineTo(x, y)
			}
		}
		r.ClosePath()
	}
	cover := image.NewAlpha(size)
	r.Draw(cover, size, image.Opaque, image.Point{})
	n.squares = make([]uint8, len(cover.Pix))
	for i, c := range cover.Pix {
		if c >= leastCover {
			n.squares[i] = paved
		}
	}
	return n
}

func (n *network) square(p orb.Point) int {
	return int((p[1]-n.corner[1])/n.side)*n.columns + int((p[0]-n.corner[0])/n.side)
}

// walk visits points along a line, so close that each lies in a square next to the last one's. It says which are corners of the line.
func (n *network) walk(line orb.LineString, visit func(at orb.Point, corner bool)) {
	visit(line[0], true)
	for i, to := range line[1:] {
		from := line[i]
		steps := math.Ceil(planar.Distance(from, to) / (n.side / 2))
		for k := 1.0; k < steps; k++ {
			visit(orb.Point{from[0] + (to[0]-from[0])*k/steps, from[1] + (to[1]-from[1])*k/steps}, false)
		}
		visit(to, true)
	}
}

// way is the cheapest to some square.
type way struct{ cost, metres float32 }

// move is a step to another square, past two others. With a knight's moves, no straight way is more than 3% too long.
type move struct {
	to, past, and int
	metres        float32
}

func (n *network) moves() (moves []move) {
	for i := range 25 {
		x, y := i%5-2, i/5-2
		to, metres := y*n.columns+x, float32(n.side*math.Hypot(float64(x), float64(y)))
		switch half := y/2*n.columns + x/2; x*x + y*y {
		case 1, 2:
			moves = append(moves, move{to, to, to, metres})
		case 5:
			moves = append(moves, move{to, half, to - half, metres})
		}
	}
	return moves
}

// spread fills ways with those from one square to all.
func (n *network) spread(from int, ways []way) {
	for i := range ways {
		ways[i] = way{cost: math.MaxFloat32}
	}
	ways[from] = way{}
	moves, front := n.moves(), priority.Queue[reached]{{from, 0}}
	for len(front) > 0 {
		at := front.Take()
		if at.cost > ways[at.square].cost {
			continue
		}
		for _, m := range moves {
			to, cost := at.square+m.to, m.metres
			ground := min(n.squares[to], n.squares[at.square+m.past], n.squares[at.square+m.and])
			if ground == open {
				cost *= openCost
			}
			if ground != barred && at.cost+cost < ways[to].cost {
				ways[to] = way{at.cost + cost, ways[at.square].metres + m.metres}
				front.Add(reached{to, ways[to].cost})
			}
		}
	}
}

type reached struct {
	square int
	cost   float32
}

func (a reached) Before(b reached) bool { return a.cost < b.cost }
