package campus

import (
	"bytes"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/scene/streetmap"
)

// writer gathers a map that is drawn in metres. Ways share a node wherever they have one position, as mappers draw them.
// Tags are written "key=value".
type writer struct {
	ids             map[orb.Point]int
	points          []orb.Point
	tags            map[int][]string
	ways, relations bytes.Buffer
	count           int // of ways and relations
}

// at returns corners from pairs of east and north.
func at(numbers ...float64) (line orb.LineString) {
	for pair := range slices.Chunk(numbers, 2) {
		line = append(line, orb.Point(pair))
	}
	return line
}

func ring(numbers ...float64) orb.LineString { return at(append(numbers, numbers[0], numbers[1])...) }

func box(west, south, east, north float64) orb.LineString {
	return ring(west, south, east, south, east, north, west, north)
}

func (w *writer) node(p orb.Point, tags ...string) int {
	if w.ids[p] == 0 {
		w.points = append(w.points, p)
		w.ids[p] = len(w.points)
	}
	w.tags[w.ids[p]] = append(w.tags[w.ids[p]], tags...)
	return w.ids[p]
}

// way also runs through the nodes that are already on its line.
func (w *writer) way(line orb.LineString, tags ...string) int {
	w.count++
	fmt.Fprintf(&w.ways, " <way id=\"%d\" version=\"1\">", w.count)
	for i, p := range line {
		if i > 0 {
			for _, id := range w.between(line[i-1], p) {
				fmt.Fprintf(&w.ways, `<nd ref="%d"/>`, id)
			}
		}
		fmt.Fprintf(&w.ways, `<nd ref="%d"/>`, w.node(p))
	}
	fmt.Fprintf(&w.ways, "%s</way>\n", tagged(tags))
	return w.count
}

func (w *writer) between(a, b orb.Point) (ids []int) {
	along := map[float64]int{}
	dx, dy := b[0]-a[0], b[1]-a[1]
	for i, p := range w.points {
		x, y := p[0]-a[0], p[1]-a[1]
		if t := (x*dx + y*dy) / (dx*dx + dy*dy); x*dy == y*dx && t > 0 && t < 1 {
			along[t] = i + 1
		}
	}
	for _, t := range slices.Sorted(maps.Keys(along)) {
		ids = append(ids, along[t])
	}
	return ids
}

func (w *writer) multipolygon(outer, inner orb.LineString, tags ...string) {
	a, b := w.way(outer), w.way(inner)
	w.count++
	fmt.Fprintf(&w.relations, " <relation id=\"%d\" version=\"1\"><member type=\"way\" ref=\"%d\" role=\"outer\"/><member type=\"way\" ref=\"%d\" role=\"inner\"/>%s</relation>\n",
		w.count, a, b, tagged(append(tags, "type=multipolygon")))
}

func tagged(tags []string) string {
	var text strings.Builder
	for _, tag := range tags {
		key, value, _ := strings.Cut(tag, "=")
		fmt.Fprintf(&text, `<tag k="%s" v="%s"/>`, key, html.EscapeString(value))
	}
	return text.String()
}

func (w *writer) file(projection geo.Projection) []byte {
	var file bytes.Buffer
	fmt.Fprintf(&file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- An invented campus. Made by go generate ./assets. -->\n")
	fmt.Fprintf(&file, "<osm version=\"0.6\" generator=\"%s\" upload=\"never\">\n", streetmap.OwnGenerator)
	for i, p := range w.points {
		degrees := projection.Degrees(p)
		fmt.Fprintf(&file, " <node id=\"%d\" version=\"1\" lat=\"%.7f\" lon=\"%.7f\">%s</node>\n", i+1, degrees[1], degrees[0], tagged(w.tags[i+1]))
	}
	return slices.Concat(file.Bytes(), w.ways.Bytes(), w.relations.Bytes(), []byte("</osm>\n"))
}
