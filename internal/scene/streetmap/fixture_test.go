package streetmap_test

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/flat"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/scene/scenefile"
)

var sixty = geo.Around(orb.Point{25, 60})

// sketch writes a map in metres. Its level reaches 100 m from zero. Tags are "key=value", with a | between them.
type sketch struct {
	strings.Builder
	nodes, ways int
	beside      fstest.MapFS
}

func tagsOf(tags string) (xml string) {
	for tag := range strings.SplitSeq(tags, "|") {
		if key, value, ok := strings.Cut(tag, "="); ok {
			xml += fmt.Sprintf(`<tag k="%s" v="%s"/>`, key, html.EscapeString(value))
		}
	}
	return xml
}

func (s *sketch) node(tags string, east, north float64) int {
	s.nodes++
	p := sixty.Degrees(orb.Point{east, north})
	fmt.Fprintf(s, "<node id='%d' lon='%.9f' lat='%.9f'>%s</node>\n", s.nodes, p[0], p[1], tagsOf(tags))
	return s.nodes
}

// way gives corners that are at one position one node, and leaves out the nodes of those that are NaN.
func (s *sketch) way(tags string, corners ...float64) *sketch {
	ids, refs := map[orb.Point]int{}, ""
	for pair := range slices.Chunk(corners, 2) {
		if ids[orb.Point(pair)] == 0 && !math.IsNaN(pair[0]) {
			ids[orb.Point(pair)] = s.node("", pair[0], pair[1])
		}
		refs += fmt.Sprintf("<nd ref='%d'/>", ids[orb.Point(pair)])
	}
	s.ways++
	fmt.Fprintf(s, "<way id='%d'>%s%s</way>\n", s.ways, refs, tagsOf(tags))
	return s
}

func (s *sketch) box(tags string, west, south, east, north float64) *sketch {
	return s.way(tags, west, south, east, south, east, north, west, north, west, south)
}

// read takes more keys of "map", and then of "scene".
func (s *sketch) read(mapKeys, sceneKeys string) (*scene.Scene, error) {
	low, high := sixty.Degrees(orb.Point{-100, -100}), sixty.Degrees(orb.Point{100, 100})
	folder := fstest.MapFS{"a.osm": {Data: []byte("<osm>\n" + s.String() + "</osm>")}}
	for name, file := range s.beside {
		folder[name] = file
	}
	ref := files.Bundled(&folder, "a.osm")
	root, err := config.Parse(ref.Sibling("world.json"), fmt.Appendf(nil, `{"file": "a.osm", "map": {"bounds": [%v, %v, %v, %v], %s}, %s}`,
		low[0], low[1], high[0], high[1], mapKeys, sceneKeys))
	if err != nil {
		return nil, err
	}
	var settings scene.Settings
	var problems diag.List
	if settings.Check(config.Decode(root, &settings, &problems)); problems.Err() != nil {
		return nil, problems
	}
	return scenefile.Load(ref, settings)
}

type level struct {
	*scene.Scene
	mesh *navmesh.Mesh
}

func (s *sketch) level(t *testing.T, mapKeys string) level {
	t.Helper()
	return levelOf(t)(s.read(mapKeys, ""))
}

func levelOf(t testing.TB) func(*scene.Scene, error) level {
	return func(s *scene.Scene, err error) level {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		settings := config.Defaults[navmesh.Settings]()
		settings.Radius = flat.Radius
		mesh, err := flat.Build(t.Context(), s.Sheets, settings)
		if err != nil {
			t.Fatal(err)
		}
		return level{s, mesh}
	}
}

func (l level) local(east, north float64) geom.Vec3 {
	return geom.Local(r3.Vec{X: east, Z: -north}, l.Origin)
}

func (l level) at(east, north float64) (navmesh.Point, bool) {
	return l.mesh.Nearest(l.local(east, north), navmesh.Reach{Across: 0.01, Vertical: 1})
}

// walk returns the metres of the cheapest route, or -1 if there is none.
func (l level) walk(x0, y0, x1, y1 float64) float64 {
	from, okFrom := l.at(x0, y0)
	to, okTo := l.at(x1, y1)
	if okFrom && okTo {
		if _, length, ok := navmesh.NewSearcher(l.mesh).Route(from, to, nil); ok {
			return float64(length)
		}
	}
	return -1
}

// roof returns the height of what is highest at a spot.
func (l level) roof(east, north float64) float64 {
	hit, _ := scene.NewBVH(l.Scene, scene.Solid).Cast(l.local(east, north).Flat().At(500), geom.Vec3{Y: -1}, 501)
	return float64(hit.At.Y)
}

// places returns the markers of a kind that have a tag, or all of the kind.
func (l level) places(kind, tag string) (found []scene.Marker) {
	for _, m := range l.Markers {
		if m.Extras["kind"] == kind && (tag == "" || slices.Contains(m.Extras["tags"].([]any), any(tag))) {
			found = append(found, m)
		}
	}
	return found
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s: got %.2f, want %.2f ± %g", what, got, want, within)
	}
}

func says(t *testing.T, text any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(text), part) {
			t.Errorf("%q is not in: %v", part, text)
		}
	}
}
