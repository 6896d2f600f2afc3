//go:build unix

package growth

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"
	"github.com/paulmach/orb/geojson"
	"google.golang.org/protobuf/encoding/protowire"
)

func square(x, y, wide float64) orb.Ring {
	return orb.Bound{Min: orb.Point{x, y}, Max: orb.Point{x + wide, y + wide}}.ToRing()
}

// hall is a round floor with columns, of 2,000 corners: half in its wall, and half in those.
func hall(times int) []byte {
	n, corners := side(250*times), 1000*times
	floor := orb.Polygon{nil}
	for i := range corners + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%corners) / float64(corners))
		floor[0] = append(floor[0], orb.Point{float64(n) * (2 + 3*cos), float64(n) * (2 + 3*sin)})
	}
	for i := range n * n {
		floor = append(floor, square(float64(i%n*4), float64(i/n*4), 1))
	}
	return wkt.Marshal(floor)
}

// rooms is three storeys, each of 36 rooms that doors join, with stairs at one corner.
func rooms(times int) []byte {
	var plan geojson.FeatureCollection
	add := func(shape orb.Geometry, properties geojson.Properties) {
		plan.Append(&geojson.Feature{Type: "Feature", Geometry: shape, Properties: properties})
	}
	for storey := range 3 * times {
		height := geojson.Properties{"elevation": 3 * storey}
		for i := range 36 {
			x, y := float64(i%6*6), float64(i/6*6)
			for _, ring := range []orb.Ring{square(x, y, 5.8), square(x+5.4, y+2, 1), square(x+2, y+5.4, 1)} {
				add(orb.Polygon{ring}, height)
			}
		}
		add(orb.Polygon{square(-10, 0, 4)}, height)
		add(orb.LineString{{-6, 3}, {0, 3}}, geojson.Properties{"elevation": 3 * storey, "width": 1.5})
		if storey > 0 {
			add(orb.LineString{{-6, 1}, {0, 1}}, geojson.Properties{"kind": "stairs", "from": 3*storey - 3, "to": 3 * storey, "width": 1.5})
		}
	}
	data, _ := plan.MarshalJSON()
	return data
}

// way is a line of a map, with one tag.
type way struct {
	key, value string
	line       []orb.Point // in degrees
}

// streets is a town of 484 buildings on a pitch of 40 m, between footways and main roads.
func streets(times int) (ways []way) {
	add := func(key, value string, metres ...orb.Point) {
		for i, p := range metres {
			metres[i] = orb.Point{10 + p[0]/111_320, p[1] / 110_570}
		}
		ways = append(ways, way{key, value, metres})
	}
	n := side(484 * times)
	for i := range n * n {
		x, y := float64(i%n*40), float64(i/n*40)
		add("building", "yes", square(x+9+float64(i%3), y+9+float64(i%4), 18)...)
		add("highway", "footway", orb.Point{x, y}, orb.Point{x, y + 40})
		add("highway", []string{"secondary", "residential", "footway"}[i/n%3], orb.Point{x, y}, orb.Point{x + 40, y})
	}
	return ways
}

func streetsAsGeoJSON(times int) []byte {
	var town geojson.FeatureCollection
	for _, w := range streets(times) {
		town.Append(&geojson.Feature{Type: "Feature", Geometry: orb.LineString(w.line), Properties: geojson.Properties{w.key: w.value}})
	}
	data, _ := town.MarshalJSON()
	return data
}

// numbering gives each point an id, and reports it the first time.
func numbering(first func(id int64, p orb.Point)) func(orb.Point) int64 {
	ids := map[orb.Point]int64{}
	return func(p orb.Point) int64 {
		if ids[p] == 0 {
			ids[p] = int64(len(ids) + 1)
			first(ids[p], p)
		}
		return ids[p]
	}
}

func streetsAsXML(times int) []byte {
	var nodes, ways []byte
	idOf := numbering(func(id int64, p orb.Point) {
		nodes = fmt.Appendf(nodes, "<node id=\"%d\" lon=\"%.7f\" lat=\"%.7f\"/>\n", id, p[0], p[1])
	})
	for i, w := range streets(times) {
		ways = fmt.Appendf(ways, `<way id="%d">`, i+1)
		for _, p := range w.line {
			ways = fmt.Appendf(ways, `<nd ref="%d"/>`, idOf(p))
		}
		ways = fmt.Appendf(ways, "<tag k=%q v=%q/></way>\n", w.key, w.value)
	}
	return fmt.Appendf(nil, "<osm>\n%s%s</osm>\n", nodes, ways)
}

func streetsAsPBF(times int) []byte {
	number := func(field protowire.Number, n uint64) []byte {
		return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), n)
	}
	signed := func(field protowire.Number, n int64) []byte { return number(field, protowire.EncodeZigZag(n)) }
	nested := func(field protowire.Number, parts ...[]byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), slices.Concat(parts...))
	}
	block := func(kind string, parts ...[]byte) []byte {
		blob := nested(1, parts...)
		header := slices.Concat(nested(1, []byte(kind)), number(3, uint64(len(blob))))
		return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(header))), header, blob)
	}
	words, group := [][]byte{nested(1)}, [][]byte{}
	idOf := numbering(func(id int64, p orb.Point) {
		group = append(group, nested(1, signed(1, id), signed(8, int64(math.Round(p[1]*1e7))), signed(9, int64(math.Round(p[0]*1e7)))))
	})
	for i, w := range streets(times) {
		fields, last := [][]byte{number(1, uint64(i+1)), number(2, uint64(len(words))), number(3, uint64(len(words)+1))}, int64(0)
		for _, p := range w.line {
			fields, last = append(fields, signed(8, idOf(p)-last)), idOf(p)
		}
		words, group = append(words, nested(1, []byte(w.key)), nested(1, []byte(w.value))), append(group, nested(3, fields...))
	}
	return append(block("OSMHeader", nested(4, []byte("OsmSchema-V0.6"))), block("OSMData", nested(1, words...), nested(2, group...))...)
}
