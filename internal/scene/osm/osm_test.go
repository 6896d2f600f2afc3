package osm

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/throng-crowd/throng/internal/files"
)

const (
	sampleXML = `<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
 <relation id="9"><member type="way" ref="5" role="outer"/><member type="way" ref="6" role=""/><tag k="type" v="multipolygon"/></relation>
 <way id="5"><nd ref="1"/><nd ref="2"/><nd ref="3"/></way>
 <way id="6"><nd ref="1"/><nd ref="3"/></way>
 <way id="7" action="delete"><nd ref="1"/><nd ref="3"/><tag k="a" v="b"/></way>
 <node id="1" lon="1" lat="-2"><tag k="a" v="b"/></node><node id="2" lon="3" lat="-2"/><node id="3" lon="3" lat="4"/>
</osm>`
	sampleOverpass = `<osm><node id="1" lon="1" lat="-2"><tag k="a" v="b"/></node><relation id="9">
 <member type="way" ref="5" role="outer"><nd lon="1" lat="-2"/><nd lon="3" lat="-2"/><nd lon="3" lat="4"/></member>
 <member type="way" ref="6" role="outer"><nd lon="1" lat="-2"/><nd lon="3" lat="4"/></member><tag k="type" v="multipolygon"/></relation></osm>`
	sampleGeoJSON = `{"type": "FeatureCollection", "features": [
 {"type": "Feature", "id": "n1", "properties": {"a": "b"}, "geometry": {"type": "Point", "coordinates": [1, -2, 30]}},
 {"type": "Feature", "id": "relation/9", "properties": {"type": "multipolygon"}, "geometry": {"type": "MultiPolygon", "coordinates": [[[[3, -2], [3, 4], [1, -2]]]]}}]}`
)

func nested(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}

func integer(number protowire.Number, v uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.VarintType), v)
}

func steps(number protowire.Number, differences ...int64) []byte {
	var packed []byte
	for _, d := range differences {
		packed = protowire.AppendVarint(packed, protowire.EncodeZigZag(d))
	}
	return nested(number, packed)
}

func block(kind string, blob []byte) []byte {
	header := slices.Concat(nested(1, []byte(kind)), integer(3, uint64(len(blob))))
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(header))), header, blob)
}

func samplePBF(pack bool) []byte {
	var words []byte
	for _, word := range []string{"", "a", "b", "type", "multipolygon"} {
		words = append(words, nested(1, []byte(word))...)
	}
	data := slices.Concat(nested(1, words), integer(17, 1e9), nested(2,
		nested(2, steps(1, 1, 1, 1), steps(8, -2, 0, 6), steps(9, 1, 2, 0), nested(10, []byte{1, 2, 0, 0, 0})),
		nested(3, integer(1, 5), steps(8, 1, 1, 1)), nested(3, integer(1, 6), steps(8, 1, 2)),
		nested(4, integer(1, 9), integer(2, 3), integer(3, 4), nested(8, []byte{0, 0}), steps(9, 5, 1), nested(10, []byte{1, 1}))))
	blob := nested(1, data)
	if pack {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		w.Write(data)
		w.Close()
		blob = nested(3, packed.Bytes())
	}
	return slices.Concat(block("OSMHeader", nested(1, nested(4, []byte("DenseNodes")))), block("OSMData", blob))
}

func read(data []byte) (*Extract, error) {
	switch {
	case IsPBF(data):
		return ReadPBF(files.Disk("a"), data)
	case bytes.HasPrefix(data, []byte("{")):
		return ReadGeoJSON(files.Disk("a"), data)
	}
	return ReadXML(files.Disk("a"), data)
}

var samples = [][]byte{[]byte(sampleXML), []byte("\ufeff" + sampleXML), []byte(sampleOverpass), []byte(sampleGeoJSON), samplePBF(false), samplePBF(true)}

func TestEveryFormatGivesTheSameFeatures(t *testing.T) {
	const want = "node/1 map[a:b] [[1 -2]] [] []; relation/9 map[type:multipolygon] [] [] [[[3 -2] [3 4] [1 -2] [3 -2]]]; "
	for i, sample := range samples {
		e, err := read(sample)
		if err != nil {
			t.Fatal(i, err)
		}
		got := ""
		for _, f := range e.Features {
			got += fmt.Sprintf("%s %v %v %v %v; ", f.ID, f.Tags, f.Points, f.Lines, f.Outer)
		}
		if got != want {
			t.Errorf("sample %d gives %s", i, got)
		}
	}
}

func TestAWayWrittenAsALineAndAsAPolygonIsOneFeature(t *testing.T) {
	const feature = `{"type": "Feature", "properties": {%q: "yes"}, "geometry": {"type": %q, "coordinates": %s}}`
	const ring, turned = "[[8, 49], [8.001, 49], [8, 49.001], [8, 49]]", "[[[[8.001, 49], [8, 49], [8, 49.001], [8.001, 49]]]]"
	e, err := read(fmt.Appendf(nil, `{"type": "FeatureCollection", "features": [`+feature+","+feature+","+feature+"]}",
		"building", "LineString", ring, "building", "MultiPolygon", turned, "landuse", "MultiPolygon", turned))
	if err != nil || len(e.Features) != 2 || e.Features[0].Outer == nil || !e.Features[1].Tags.Has("landuse") {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestMistakesHaveAPlaceAndACure(t *testing.T) {
	pbf := samplePBF(true)
	for text, want := range map[string]string{
		sampleXML[:200]: "a:4: the XML is damaged or cut short",
		strings.Replace(sampleXML, `"-2"`, `"-2,5"`, 1):        `a:7: node/1 has lon="1" and lat="-2,5"`,
		"<html><body>Too many requests</body></html>":          "this is <html>, not a map",
		string(pbf[:len(pbf)-3]):                               "cut short; download it again",
		strings.Replace(sampleGeoJSON, "[1, -2", "[1e6, 5", 1): "a:2:",
	} {
		if _, err := read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPlanInMetresIsNoMap(t *testing.T) {
	for coordinates, want := range map[string]bool{
		"[[0, 0], [20, 0], [20, 15]]":                                                   false,
		"[[8.67, 49.41], [8.671, 49.41], [8.671, 49.411]]":                              true,
		"[[8.67, 49.41], [8.671, 49.41], [8.671, 49.411], [8.6712, 49.411], [9.5, 50]]": true,
		"[[476000.1, 5474000], [476000.2, 5474000]]":                                    false,
	} {
		if IsGeoJSON([]byte(`{"type": "Feature", "geometry": {"type": "LineString", "coordinates": `+coordinates+`}}`)) != want {
			t.Errorf("%s: want %v", coordinates, want)
		}
	}
}
