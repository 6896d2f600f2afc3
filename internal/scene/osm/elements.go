package osm

import (
	"maps"
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

// elements are a file's nodes, ways and relations, which refer to each other by id in any order.
type elements struct {
	Extract
	at                     map[int64]orb.Point
	nodes, ways, relations map[int64]*element // of the nodes, only those with tags
	corners                int                // of the features so far
}

const cutOut = "cut out the part that you need, as with: osmium extract --bbox WEST,SOUTH,EAST,NORTH"

// checkSize refuses a map that has grown too large to keep.
func (e *elements) checkSize() error {
	if max(len(e.at), len(e.ways), len(e.relations), e.corners) > limit.MapPoints.Most() {
		return limit.MapPoints.Passed(cutOut)
	}
	return nil
}

type element struct {
	tags    Tags
	line    int
	nodes   []int64
	members []member
}

// member is a way in a relation.
type member struct {
	way  int64
	role string
}

func newElements() *elements {
	return &elements{at: map[int64]orb.Point{}, nodes: map[int64]*element{}, ways: map[int64]*element{}, relations: map[int64]*element{}}
}

// extract gives each element that has tags its geometry.
func (e *elements) extract(file diag.Place) (*Extract, error) {
	for _, kind := range []struct {
		prefix string
		all    map[int64]*element
		shape  func(*Feature, int64)
	}{{"node/", e.nodes, e.node}, {"way/", e.ways, e.way}, {"relation/", e.relations, e.relation}} {
		for _, id := range slices.Sorted(maps.Keys(kind.all)) {
			if el := kind.all[id]; len(el.tags) > 0 {
				at := file
				at.Line = el.line
				f := &Feature{ID: kind.prefix + strconv.FormatInt(id, 10), Place: func() diag.Place { return at }, Tags: el.tags}
				if kind.shape(f, id); f.Points != nil || f.Lines != nil || f.Outer != nil {
					e.Features = append(e.Features, f)
				}
			}
			if err := e.checkSize(); err != nil {
				return nil, diag.Errorf(file, "%v", err)
			}
		}
	}
	return &e.Extract, nil
}

func (e *elements) node(f *Feature, id int64) { f.Points = []orb.Point{e.at[id]} }

func (e *elements) way(f *Feature, id int64) {
	nodes := e.ways[id].nodes
	if e.corners += len(nodes); e.checkSize() != nil {
		return
	}
	e.addLines(f, nodes)
	if ring := e.ring(f, nodes); ring != nil {
		f.Outer = []orb.Ring{ring}
	}
}

// addLines breaks a way wherever a node is missing.
func (e *elements) addLines(f *Feature, nodes []int64) {
	var line orb.LineString
	for i, id := range nodes {
		p, known := e.at[id]
		if f.Clipped = f.Clipped || !known; known {
			line = append(line, p)
		}
		if !known || i == len(nodes)-1 {
			if len(line) > 1 {
				f.Lines = append(f.Lines, line)
			}
			line = nil
		}
	}
}

// ring goes straight past missing nodes. It is nil for a way that is open, or of which too little is left.
func (e *elements) ring(f *Feature, nodes []int64) (ring orb.Ring) {
	if len(nodes) < 4 || nodes[0] != nodes[len(nodes)-1] {
		return nil
	}
	for _, id := range nodes[1:] {
		p, known := e.at[id]
		if f.Clipped = f.Clipped || !known; known {
			ring = append(ring, p)
		}
	}
	if len(ring) < 3 {
		return nil
	}
	return append(ring, ring[0])
}

// relation joins the members of a multipolygon into rings. Those that do not close become lines.
func (e *elements) relation(f *Feature, id int64) {
	if !f.Tags.Is("type", "multipolygon") {
		return
	}
	var outer, inner [][]int64
	for _, m := range e.relations[id].members {
		switch way := e.ways[m.way]; {
		case way == nil || len(way.nodes) < 2:
			f.Clipped = true
		case m.role == "inner":
			inner, e.corners = append(inner, way.nodes), e.corners+len(way.nodes)
		default:
			outer, e.corners = append(outer, way.nodes), e.corners+len(way.nodes)
		}
	}
	if e.checkSize() == nil { // a few bytes name a long way once more
		f.Outer, f.Inner = e.rings(f, outer), e.rings(f, inner)
	}
}

func (e *elements) rings(f *Feature, ways [][]int64) (rings []orb.Ring) {
	for _, chain := range Join(ways, true) {
		if ring := e.ring(f, chain); ring != nil {
			rings = append(rings, ring)
		} else {
			e.addLines(f, chain)
			f.Clipped = true
		}
	}
	return rings
}

// Join puts together the runs, of two or more, that share an end. It turns them round to fit only if it may.
func Join[S ~[]T, T comparable](runs []S, mayTurn bool) (chains []S) {
	ending := map[T][]int{}
	for i, run := range runs {
		ending[run[0]] = append(ending[run[0]], i)
		ending[run[len(run)-1]] = append(ending[run[len(run)-1]], i)
	}
	used := make([]bool, len(runs))
	grow := func(chain S, backwards bool) S {
		for chain[0] != chain[len(chain)-1] {
			end := chain[len(chain)-1]
			k := slices.IndexFunc(ending[end], func(i int) bool { return !used[i] && (mayTurn || (runs[i][0] == end) != backwards) })
			if k < 0 {
				break
			}
			next := slices.Clone(runs[ending[end][k]])
			if used[ending[end][k]] = true; next[0] != end {
				slices.Reverse(next)
			}
			chain = append(chain, next[1:]...)
		}
		slices.Reverse(chain)
		return chain
	}
	for i, run := range runs {
		if !used[i] {
			used[i] = true
			chains = append(chains, grow(grow(slices.Clone(run), false), true))
		}
	}
	return chains
}
