package osm

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
)

// fuzzReader holds a reader to taking its seed, and to naming the file whenever it refuses one.
func fuzzReader(f *testing.F, seed string, read func(files.Ref, []byte) (*Extract, error)) {
	if _, err := read(files.Disk("map"), []byte(seed)); err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(seed))
	f.Fuzz(func(t *testing.T, data []byte) {
		if extract, err := read(files.Disk("map"), data); (extract == nil) == (err == nil) || err != nil && !strings.HasPrefix(err.Error(), "map") {
			t.Errorf("got %v and %v", extract, err)
		}
	})
}

func FuzzReadXML(f *testing.F) {
	fuzzReader(f, `<osm version="0.6"><bounds minlat="50" minlon="6" maxlat="50.1" maxlon="6.1"/>
		<node id="1" lat="50" lon="6"><tag k="entrance" v="main"/></node><node id="2" lat="50" lon="6.1"/><node id="3" lat="50.1" lon="6"/>
		<way id="4"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/><tag k="highway" v="path"/></way>
		<relation id="5"><member type="way" ref="4" role="outer"/><tag k="type" v="multipolygon"/><tag k="building" v="yes"/></relation></osm>`, ReadXML)
}

func FuzzReadGeoJSON(f *testing.F) {
	fuzzReader(f, `{"type": "FeatureCollection", "features": [
		{"type": "Feature", "id": "way/4", "properties": {"building": "yes"}, "geometry": {"type": "Polygon", "coordinates": [[[6, 50], [6.1, 50], [6, 50.1], [6, 50]]]}},
		{"type": "Feature", "properties": {"highway": "path"}, "geometry": {"type": "LineString", "coordinates": [[6, 50], [6.1, 50]]}}]}`, ReadGeoJSON)
}

// The seed's blocks are not packed, so that a changed byte reaches their fields.
func FuzzReadPBF(f *testing.F) {
	nest := func(number byte, body string) string { return string([]byte{number<<3 | 2, byte(len(body))}) + body }
	blockOf := func(kind, body string) string {
		blob := nest(1, body)
		header := nest(1, kind) + string([]byte{3 << 3, byte(len(blob))})
		return string(binary.BigEndian.AppendUint32(nil, uint32(len(header)))) + header + blob
	}
	words := nest(1, nest(1, "")+nest(1, "building")+nest(1, "yes"))
	nodes := nest(2, nest(1, "\x02\x02\x02")+nest(8, "\x00\x00\x7e")+nest(9, "\x00\x7e\x00")+nest(10, "\x01\x02\x00\x00\x00"))
	way := nest(3, "\x08\x04"+nest(2, "\x01")+nest(3, "\x02")+nest(8, "\x02\x02\x02\x03"))
	relation := nest(4, "\x08\x05"+nest(2, "\x01")+nest(3, "\x02")+nest(8, "\x00")+nest(9, "\x08")+nest(10, "\x01"))
	fuzzReader(f, blockOf("OSMHeader", nest(4, "DenseNodes"))+blockOf("OSMData", words+nest(2, nodes)+nest(2, way)+nest(2, relation)), ReadPBF)
}
