// Package pairs answers a table of route queries.
package pairs

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/parallel"
	"github.com/throng-crowd/throng/internal/table"
)

// Pair is one query, in the level's own coordinates.
type Pair struct {
	From, To End
}

// End is a point, and where it was written.
type End struct {
	At    r3.Vec
	Place diag.Place
}

// Read reads the columns from_x to to_z of the table in a file or a pipe. The name "-" stands for input.
func Read(name string, input io.Reader) ([]Pair, error) {
	if name == "-" {
		return readFrom("standard input", input)
	}
	ref := files.Find(name)
	if info, err := os.Stat(name); err != nil || info.Mode().IsRegular() || info.IsDir() {
		return pairsOf(table.Read(ref, columns...))
	}
	pipe, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer pipe.Close()
	return readFrom(name, pipe)
}

var columns = []table.Column{
	{Name: "from_x", Unit: "m"}, {Name: "from_y", Unit: "m"}, {Name: "from_z", Unit: "m"},
	{Name: "to_x", Unit: "m"}, {Name: "to_y", Unit: "m"}, {Name: "to_z", Unit: "m"},
}

func readFrom(name string, in io.Reader) ([]Pair, error) {
	return pairsOf(table.ReadFrom(name, in, columns...))
}

func pairsOf(t *table.Table, err error) ([]Pair, error) {
	if err != nil {
		return nil, err
	}
	rows, err := t.Numbers()
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(rows))
	for i, n := range rows {
		pairs[i] = Pair{
			End{r3.Vec{X: n[0], Y: n[1], Z: n[2]}, t.Rows[i][0].Place},
			End{r3.Vec{X: n[3], Y: n[4], Z: n[5]}, t.Rows[i][3].Place},
		}
	}
	return pairs, nil
}

// Answer is the cheapest route of a pair.
type Answer struct {
	Reachable bool         `json:"reachable"`
	Length    float64      `json:"length"` // horizontal metres; zero if there is no way
	Corners   [][3]float64 `json:"corners,omitempty"`
	Why       string       `json:"why,omitempty"` // there is no way
}

// The values of [Answer.Why].
const (
	FromOff = "from is off the navmesh"
	ToOff   = "to is off the navmesh"
	NoWay   = "no way between them"
)

// reach takes in a point at eye height, or one in the margin that the navmesh leaves along a wall.
func reach(mesh *navmesh.Mesh) navmesh.Reach {
	return navmesh.Reach{Across: mesh.Inset() + 0.7, Vertical: 2}
}

// Route answers every pair, in order.
func Route(ctx context.Context, baked *bake.Baked, pairs []Pair, workers int) ([]Answer, error) {
	pool := parallel.NewPool(workers)
	defer pool.Close()
	answers := make([]Answer, len(pairs))
	searchers := make([]*navmesh.Searcher, pool.Workers())
	pool.For(len(pairs), 16, func(worker, from, to int) {
		if searchers[worker] == nil {
			searchers[worker] = navmesh.NewSearcher(baked.Mesh)
		}
		for i := from; i < to && ctx.Err() == nil; i++ {
			answers[i] = answer(baked, searchers[worker], pairs[i])
		}
	})
	return answers, ctx.Err()
}

func answer(baked *bake.Baked, searcher *navmesh.Searcher, pair Pair) Answer {
	from, ok := snap(baked, pair.From.At)
	if !ok {
		return Answer{Why: FromOff}
	}
	to, ok := snap(baked, pair.To.At)
	if !ok {
		return Answer{Why: ToOff}
	}
	corners, length, ok := searcher.Route(from, to, nil)
	if !ok {
		return Answer{Why: NoWay}
	}
	a := Answer{Reachable: true, Length: math.Round(float64(length)*1000) / 1000}
	for _, corner := range corners {
		a.Corners = append(a.Corners, baked.World(corner.Pos))
	}
	return a
}

func snap(baked *bake.Baked, p r3.Vec) (navmesh.Point, bool) {
	if r3.Norm(p) > config.Farthest {
		return navmesh.Point{}, false
	}
	return baked.Mesh.Nearest(geom.Local(p, baked.Origin), reach(baked.Mesh))
}

// Strays warns of the first few points that are off the navmesh, since a mistyped point
// would otherwise pass for one with no way to it.
func Strays(pairs []Pair, answers []Answer) (warnings diag.List) {
	const mostListed = 5
	strays := 0
	for i, a := range answers {
		end, ok := map[string]End{FromOff: pairs[i].From, ToOff: pairs[i].To}[a.Why]
		if !ok {
			continue
		}
		if strays++; strays <= mostListed {
			warnings = append(warnings, &diag.Problem{Place: end.Place, Warning: true, Message: fmt.Sprintf(
				"there is no floor near [%g, %g, %g], so this row is unreachable; points are in metres, with y up", end.At.X, end.At.Y, end.At.Z)})
		}
	}
	if strays > mostListed {
		warnings[mostListed-1].Message += fmt.Sprintf(" (and so for %d more rows)", strays-mostListed)
	}
	return warnings
}
