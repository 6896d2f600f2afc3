package osm

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene/geo"
)

var xmlStart = regexp.MustCompile(`^\s*(<\?xml[^>]*>\s*)?(<!--(?s:.*?)-->\s*)*<osm[\s>]`)

// IsXML reports whether a file starts as OpenStreetMap's XML does.
func IsXML(data []byte) bool { return xmlStart.Match(files.Text(data[:min(len(data), 2048)])) }

// ReadXML reads what the OpenStreetMap site, Overpass and JOSM write.
func ReadXML(ref files.Ref, data []byte) (*Extract, error) {
	r := xmlReader{elements: newElements(), decoder: xml.NewDecoder(bytes.NewReader(files.Text(data))), place: ref.Place(), unnamed: math.MinInt64}
	r.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now
	for {
		token, err := r.decoder.Token()
		r.place.Line, _ = r.decoder.InputPos()
		switch syntax, isSyntax := errors.AsType[*xml.SyntaxError](err); {
		case err == io.EOF && r.depth == 0 && r.rooted:
			return r.extract(ref.Place())
		case err == io.EOF:
			return nil, diag.Errorf(ref.Place(), "it holds no <osm> element; export the map again")
		case isSyntax:
			return nil, diag.Errorf(r.place, "the XML is damaged or cut short (%s); export the map again", syntax.Msg)
		case err != nil:
			return nil, diag.Errorf(r.place, "the XML cannot be read (%v); export the map again", err)
		}
		if err := r.take(token); err != nil {
			return nil, err
		}
	}
}

type xmlReader struct {
	*elements
	decoder *xml.Decoder
	place   diag.Place
	depth   int
	rooted  bool

	id      int64
	current *element // nil outside a node, a way or a relation
	isNode  bool
	member  *element // a way of which a relation holds the only copy
	unnamed int64    // the last id that was made up
	placed  map[orb.Point]int64
}

type attributes []xml.Attr

func (a attributes) get(name string) string {
	for _, attr := range a {
		if attr.Name.Local == name {
			return strings.TrimSpace(attr.Value)
		}
	}
	return ""
}

func (a attributes) point(lon, lat string) (orb.Point, bool) {
	x, errX := strconv.ParseFloat(a.get(lon), 64)
	y, errY := strconv.ParseFloat(a.get(lat), 64)
	return orb.Point{x, y}, errX == nil && errY == nil && math.Abs(x) <= geo.Globe.Right() && math.Abs(y) <= geo.Globe.Top()
}

func (r *xmlReader) take(token xml.Token) error {
	switch t := token.(type) {
	case xml.CharData:
		if remark := bytes.TrimSpace(t); r.depth == 2 && bytes.HasPrefix(remark, []byte("runtime error")) {
			return diag.Errorf(r.place, "the map is not whole, as Overpass gave up on it (%s); ask again for a smaller area, or with a longer timeout", remark)
		}
	case xml.EndElement:
		if r.depth--; r.depth == 1 {
			r.current = nil
		}
	case xml.StartElement:
		switch r.depth++; {
		case r.depth == 1 && t.Name.Local != "osm":
			return diag.Errorf(r.place, "this is <%s>, not a map; export an extract that starts with <osm>", t.Name.Local)
		case r.depth == 1:
			r.rooted, r.Generator = true, attributes(t.Attr).get("generator")
		case r.depth > limit.Nesting.Most():
			return diag.Errorf(r.place, "%v", limit.Nesting.Passed("the file is damaged, so export it again"))
		case r.depth == 2:
			return r.begin(t.Name.Local, t.Attr)
		case r.current != nil:
			return r.detail(t.Name.Local, t.Attr)
		}
	}
	return nil
}

func (r *xmlReader) begin(name string, a attributes) (err error) {
	if err := r.checkSize(); err != nil {
		return diag.Errorf(r.place, "%v", err)
	}
	if name == "bounds" {
		r.addBounds(a)
	}
	if name != "node" && name != "way" && name != "relation" || a.get("action") == "delete" || a.get("visible") == "false" {
		return nil
	}
	if r.id, err = r.number(a, "id"); err != nil {
		return err
	}
	r.current, r.isNode = &element{line: r.place.Line}, name == "node"
	switch name {
	case "way":
		r.ways[r.id] = r.current
	case "relation":
		r.relations[r.id] = r.current
	default:
		p, ok := a.point("lon", "lat")
		if r.at[r.id] = p; !ok {
			return diag.Errorf(r.place, `node/%d has lon=%q and lat=%q; make them degrees, with a decimal point`, r.id, a.get("lon"), a.get("lat"))
		}
	}
	return nil
}

func (r *xmlReader) addBounds(a attributes) {
	low, okLow := a.point("minlon", "minlat")
	high, okHigh := a.point("maxlon", "maxlat")
	if box := low.Bound().Extend(high); okLow && okHigh && r.Bounds == nil {
		r.Bounds = &box
	} else if okLow && okHigh {
		*r.Bounds = r.Bounds.Union(box)
	}
}

func (r *xmlReader) detail(name string, a attributes) error {
	switch {
	case name == "tag":
		if r.current.tags == nil {
			r.current.tags = Tags{}
		}
		if r.current.tags[a.get("k")] = a.get("v"); r.isNode {
			r.nodes[r.id] = r.current
		}
	case name == "member" && a.get("type") == "way":
		id, err := r.number(a, "ref")
		r.current.members, r.member = append(r.current.members, member{id, a.get("role")}), nil
		if r.ways[id] == nil {
			r.member = &element{}
			r.ways[id] = r.member
		}
		return err
	case name == "nd" && r.depth == 3:
		return r.addNode(r.current, a)
	case name == "nd" && r.member != nil:
		return r.addNode(r.member, a)
	}
	return nil
}

// addNode also takes Overpass's "out geom", in which a way holds its nodes' positions, and a member's nodes have no ids.
func (r *xmlReader) addNode(way *element, a attributes) error {
	id, err := r.number(a, "ref")
	if p, ok := a.point("lon", "lat"); ok {
		if r.placed == nil {
			r.placed = map[orb.Point]int64{}
		}
		if r.placed[p] == 0 {
			r.unnamed++
			r.placed[p], r.at[r.unnamed] = r.unnamed, p
		}
		id, err = r.placed[p], nil
	} else if len(a) == 0 {
		id, err = math.MinInt64, nil // Overpass has clipped it
	}
	way.nodes = append(way.nodes, id)
	return err
}

func (r *xmlReader) number(a attributes, name string) (int64, error) {
	n, err := strconv.ParseInt(a.get(name), 10, 64)
	if err != nil {
		return 0, diag.Errorf(r.place, "this has %s=%q; make it a whole number", name, a.get(name))
	}
	return n, nil
}
