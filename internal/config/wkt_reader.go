package config

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/limit"
)

// wktReader reads well-known text. orb's own parser refuses much that real tools write
// (line ends, doubled spaces, POLYGON Z, an SRID) and accepts NaN.
type wktReader struct {
	source    *source
	tokens    []wktToken
	figures   []Figure
	within    string // says in a mistake what was being read
	mistake   string
	mistakeAt position
}

type wktToken struct {
	text   string // in upper case
	offset int
}

var (
	// wktWord matches what is passed over, or else a token as its group.
	wktWord   = regexp.MustCompile(`(?i)(?:#|--\s|//)[^\n]*|SRID\s*=\s*\d+|([(),]|[^\s\pZ\pC(),;"'“”]+)`)
	wktHeader = regexp.MustCompile(`(?i)^\s*[^(\n]*(wkt|geom)[^(\n]*\n[^(]*\w\s*\(`)
	wktName   = regexp.MustCompile(`^(POINT|LINESTRING|POLYGON|TRIANGLE|MULTI(?:POINT|LINESTRING|POLYGON)|TIN|POLYHEDRALSURFACE|GEOM(?:ETRY)?COLLECTION)(Z?M?)$`)
)

func newWKTReader(s *source) *wktReader {
	r := &wktReader{source: s}
	for _, at := range wktWord.FindAllSubmatchIndex(s.text, -1) {
		if at[2] >= 0 {
			r.tokens = append(r.tokens, wktToken{strings.ToUpper(string(s.text[at[2]:at[3]])), at[2]})
		}
	}
	return r
}

// wktTag splits the name of a geometry from the Z, M or ZM that is joined to it. Any other word has no kind.
func wktTag(word string) (kind, axes string) {
	if found := wktName.FindStringSubmatch(word); found != nil {
		return found[1], found[2]
	}
	return "", ""
}

func (r *wktReader) here() position {
	if len(r.tokens) == 0 {
		return position{r.source, len(strings.TrimRight(string(r.source.text), " \t\r\n"))}
	}
	return position{r.source, r.tokens[0].offset}
}

func (r *wktReader) next() string {
	if len(r.tokens) == 0 {
		return ""
	}
	return r.tokens[0].text
}

// fail keeps the first mistake, and ends the reading.
func (r *wktReader) fail(expected string) {
	found := "nothing more"
	if len(r.tokens) > 0 {
		found = strconv.Quote(abridge(r.next()))
	}
	r.stop(r.here(), fmt.Sprintf("expected %s%s, but found %s", expected, r.within, found))
}

func (r *wktReader) stop(at position, mistake string) {
	if r.mistake == "" {
		r.mistake, r.mistakeAt = mistake, at
	}
	r.tokens = nil
}

func (r *wktReader) take(token string) bool {
	if r.next() != token {
		return false
	}
	r.tokens = r.tokens[1:]
	return true
}

// list reads items between brackets, or EMPTY.
func (r *wktReader) list(item func()) {
	if r.take("EMPTY") {
		return
	}
	if !r.take("(") {
		r.fail(`"("`)
		return
	}
	for item(); r.take(","); {
		item()
	}
	if !r.take(")") {
		r.fail(`"," or ")"`)
	}
}

// geometry reads one of any kind, and reports whether it is a collection.
func (r *wktReader) geometry(depth int) (collection bool) {
	at := r.here()
	kind, axes := wktTag(r.next())
	if kind == "" || depth >= limit.Nesting.Most() {
		if strings.Contains(r.next(), "CURVE") || slices.Contains([]string{"MULTISURFACE", "CIRCULARSTRING"}, r.next()) {
			r.stop(at, "curves cannot be read, so export them as straight segments")
		}
		r.fail("POLYGON or MULTIPOLYGON")
		return false
	}
	r.tokens = r.tokens[1:]
	if apart := r.next(); axes == "" && (r.take("Z") || r.take("M") || r.take("ZM")) {
		axes = apart
	}
	switch kind {
	case "POINT", "LINESTRING", "POLYGON":
		r.figure(kind, axes, at)
	case "TRIANGLE":
		r.figure("POLYGON", axes, at)
	case "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON":
		r.list(func() { r.figure(strings.TrimPrefix(kind, "MULTI"), axes, r.here()) })
	case "TIN", "POLYHEDRALSURFACE":
		r.list(func() { r.figure("POLYGON", axes, r.here()) })
	default:
		r.collection(depth)
		return true
	}
	return false
}

func (r *wktReader) collection(depth int) {
	first, grouped := len(r.figures), true
	var groups []int
	group := 0
	r.list(func() {
		group++
		grouped = r.geometry(depth+1) && grouped
		groups = append(groups, slices.Repeat([]int{group}, len(r.figures)-first-len(groups))...)
	})
	for i := 0; grouped && depth == 0 && i < len(groups); i++ {
		r.figures[first+i].Group = groups[i]
	}
}

func (r *wktReader) figure(kind, axes string, at position) {
	f := figureReader{wktReader: r, Figure: Figure{Kind: kind, at: at}}
	switch {
	case kind == "POLYGON":
		r.list(f.ring)
	case kind == "POINT" && r.next() != "(" && r.next() != "EMPTY": // bare, in a MULTIPOINT
		f.Rings, f.Heights = orb.Polygon{nil}, [][]float64{nil}
		f.corner()
	case !r.take("EMPTY"):
		f.ring()
	}
	if f.numbers < 3 || axes == "M" {
		f.Heights = nil
	}
	if f.Rings != nil {
		r.figures = append(r.figures, f.Figure)
	}
}

type figureReader struct {
	*wktReader
	Figure
	numbers int // in each corner
}

func (f *figureReader) ring() {
	f.Rings, f.Heights = append(f.Rings, nil), append(f.Heights, nil)
	f.list(f.corner)
}

func (f *figureReader) corner() {
	var numbers [4]float64
	at, n := f.here(), 0
	for ; n < len(numbers); n++ {
		x, err := strconv.ParseFloat(strings.ReplaceAll(f.next(), "−", "-"), 64)
		if err != nil || !(math.Abs(x) <= Farthest) {
			break
		}
		numbers[n], f.tokens = x, f.tokens[1:]
	}
	switch {
	case n < 2:
		f.fail("a corner of two numbers with a space between them")
	case f.numbers != 0 && n != f.numbers:
		f.stop(at, fmt.Sprintf("a corner%s has %d numbers and those before it have %d, as when a comma is missing", f.within, n, f.numbers))
	}
	f.numbers = n
	f.Add(orb.Point{numbers[0], numbers[1]}, numbers[2])
}

// Add appends a corner to the last ring, unless it repeats the one before.
func (f *Figure) Add(p orb.Point, height float64) {
	last := len(f.Rings) - 1
	if ring := f.Rings[last]; len(ring) == 0 || p != ring[len(ring)-1] {
		f.Rings[last], f.Heights[last] = append(ring, p), append(f.Heights[last], height)
	}
}
