package osm

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene/geo"
)

// A file is blocks: four bytes of length, a header of that length, and a blob whose length the header gives.
// The numbers of the fields are those of OpenStreetMap's fileformat.proto and osmformat.proto.

const (
	largestBlock = 32 << 20 // bytes, unpacked; the format's own limit
	nanodegrees  = 1e9      // in a degree
)

// tooLarge is the refusal of a file that is over a limit, rather than damaged.
type tooLarge struct{ error }

// IsPBF reports whether a file starts as OpenStreetMap's PBF does.
func IsPBF(data []byte) bool {
	return len(data) > 4 && bytes.HasPrefix(data[4:], []byte("\x0a\x09OSMHeader"))
}

// ReadPBF reads a file whose blocks are plain or packed with zlib.
func ReadPBF(ref files.Ref, data []byte) (*Extract, error) {
	if !IsPBF(data) {
		return nil, diag.Errorf(ref.Place(), "it does not start as an OpenStreetMap PBF file does; download it again")
	}
	r := pbfReader{elements: newElements(), size: len(data)}
	for rest := data; len(rest) > 0; {
		offset := len(data) - len(rest)
		rest = r.block(rest)
		if _, large := r.err.(tooLarge); large {
			return nil, diag.Errorf(ref.Place(), "%v", r.err)
		} else if r.err != nil {
			return nil, diag.Errorf(ref.Place(), "the block at byte %d cannot be read: %v; download it again, or rewrite it with: osmium cat", offset, r.err)
		}
	}
	return r.extract(ref.Place())
}

type pbfReader struct {
	*elements
	wire
	size, unpacked int // bytes: of the file, and of its blocks so far

	// Of the current block.
	words             []string
	step, east, north int64 // nanodegrees
}

func (r *pbfReader) cut(data []byte, n uint64) (head, rest []byte) {
	if n > uint64(len(data)) {
		r.fail(errDamaged)
		return make([]byte, 4), nil
	}
	return data[:n], data[n:]
}

func (r *pbfReader) block(data []byte) (rest []byte) {
	length, rest := r.cut(data, 4)
	head, rest := r.cut(rest, uint64(binary.BigEndian.Uint32(length)))
	header := r.message(head)
	blob, rest := r.cut(rest, header.one(3).integer)
	switch string(header.one(1).bytes) {
	case "OSMHeader":
		r.header(r.unpack(blob))
	case "OSMData":
		r.primitives(r.unpack(blob))
	}
	return rest
}

func (r *pbfReader) unpack(data []byte) message {
	blob := r.message(data)
	if raw := blob.one(1).bytes; raw != nil {
		return r.message(raw)
	}
	if blob.one(3).bytes == nil {
		r.fail(errors.New("it is packed with something other than zlib"))
		return nil
	}
	stream, err := zlib.NewReader(bytes.NewReader(blob.one(3).bytes))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(stream, largestBlock+1))
	}
	if r.unpacked += len(data); err != nil || len(data) > largestBlock {
		r.fail(errDamaged)
	} else if err := cmp.Or(limit.CheckExpansion(float64(r.unpacked), r.size), r.checkUnpacked(), r.checkSize()); err != nil {
		r.fail(tooLarge{err})
	} else {
		return r.message(data)
	}
	return nil
}

func (r *pbfReader) checkUnpacked() error {
	if r.unpacked > limit.MapUnpacked.Most() {
		return limit.MapUnpacked.Passed(cutOut)
	}
	return nil
}

func (r *pbfReader) header(m message) {
	for f := range m.all(4) {
		if needed := string(f.bytes); needed != "OsmSchema-V0.6" && needed != "DenseNodes" {
			r.fail(fmt.Errorf("it needs the feature %q", needed))
		}
	}
	if box := r.message(m.one(1).bytes); box != nil {
		corner := func(lon, lat field) orb.Point {
			return orb.Point{float64(lon.signed()) / nanodegrees, float64(lat.signed()) / nanodegrees}
		}
		r.Bounds = new(corner(box.one(1), box.one(4)).Bound().Extend(corner(box.one(2), box.one(3))))
	}
	r.Generator = string(m.one(16).bytes)
}

func (r *pbfReader) primitives(block message) {
	r.words = r.words[:0]
	for f := range r.message(block.one(1).bytes).all(1) {
		r.words = append(r.words, strings.TrimSpace(strings.ToValidUTF8(string(f.bytes), "?")))
	}
	r.step, r.north, r.east = cmp.Or(int64(block.one(17).integer), 100), int64(block.one(19).integer), int64(block.one(20).integer)
	for group := range block.all(2) {
		for _, f := range r.message(group.bytes) {
			switch m := r.message(f.bytes); f.number {
			case 1:
				r.addNode(m.one(1).signed(), m.one(9).signed(), m.one(8).signed(), r.tags(m))
			case 2:
				r.addDense(m)
			case 3:
				r.addWay(m)
			case 4:
				r.addRelation(m)
			}
		}
	}
}

func (r *pbfReader) word(i uint64) string {
	if i >= uint64(len(r.words)) {
		r.fail(errDamaged)
		return ""
	}
	return r.words[i]
}

// agree reports whether lists that belong together are of one length.
func (r *pbfReader) agree(a, b, c int) bool {
	if a != b || b != c {
		r.fail(errDamaged)
	}
	return r.err == nil
}

func (r *pbfReader) tags(m message) Tags {
	keys, values := r.integers(m, 2), r.integers(m, 3)
	if !r.agree(len(keys), len(values), len(keys)) || len(keys) == 0 {
		return nil
	}
	tags := make(Tags, len(keys))
	for i, key := range keys {
		tags[r.word(key)] = r.word(values[i])
	}
	return tags
}

func (r *pbfReader) addNode(id, lon, lat int64, tags Tags) {
	p := orb.Point{float64(r.east+r.step*lon) / nanodegrees, float64(r.north+r.step*lat) / nanodegrees}
	if !geo.Globe.Contains(p) {
		return // as if it were missing, which is what osmium means by such a position
	}
	if r.at[id] = p; tags != nil {
		r.nodes[id] = &element{tags: tags}
	}
}

func (r *pbfReader) addDense(m message) {
	ids, lats, lons, pairs := r.sums(m, 1), r.sums(m, 8), r.sums(m, 9), r.integers(m, 10)
	if !r.agree(len(ids), len(lats), len(lons)) {
		return
	}
	for i, id := range ids {
		var tags Tags
		for ; len(pairs) > 1 && pairs[0] != 0; pairs = pairs[2:] {
			if tags == nil {
				tags = Tags{}
			}
			tags[r.word(pairs[0])] = r.word(pairs[1])
		}
		pairs = pairs[min(1, len(pairs)):]
		r.addNode(id, lons[i], lats[i], tags)
	}
}

func (r *pbfReader) addWay(m message) {
	way := &element{tags: r.tags(m), nodes: r.sums(m, 8)}
	r.ways[int64(m.one(1).integer)] = way
	if lats, lons := r.sums(m, 9), r.sums(m, 10); lats != nil && r.agree(len(way.nodes), len(lats), len(lons)) {
		for i, id := range way.nodes {
			r.addNode(id, lons[i], lats[i], nil)
		}
	}
}

func (r *pbfReader) addRelation(m message) {
	const way = 1
	relation := &element{tags: r.tags(m)}
	roles, ids, kinds := r.integers(m, 8), r.sums(m, 9), r.integers(m, 10)
	if !relation.tags.Is("type", "multipolygon") || !r.agree(len(roles), len(ids), len(kinds)) {
		return
	}
	for i, id := range ids {
		if kinds[i] == way {
			relation.members = append(relation.members, member{id, r.word(roles[i])})
		}
	}
	r.relations[int64(m.one(1).integer)] = relation
}
