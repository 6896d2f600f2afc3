package streetmap

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/osm"
)

// doubt is a kind of fault that real maps have, and what was done about it.
type doubt int

const (
	clipped doubt = iota
	guessed
	touching
	mended
	unreadable
	cutOffDoor
	cutOffStop
	cutOffBuilding
	doubtCount
)

var wording = [doubtCount]string{
	clipped:        "clipped by the extract or not closed, so only what the file holds is used",
	guessed:        `nothing is tagged "building" or "highway", so polygons are taken to be buildings`,
	touching:       "a ring touches or crosses itself, so all that it encloses is filled",
	mended:         "not a plain number, and was read as shown",
	unreadable:     "not a number that fits, and was passed over",
	cutOffDoor:     `a door that nobody can reach was left out; it may open on a closed yard, or lie beyond a main road with no crossing (see "crossings_from")`,
	cutOffBuilding: `a building that nobody can reach has no door; it may be fenced in, or lie beyond a main road with no crossing (see "crossings_from" and "costs")`,
	cutOffStop:     `a stop that nobody can reach was left out; it may lie between tracks, or beyond a main road with no crossing (see "crossings_from")`,
}

// doubts gathers faults by kind, so that a town gives a few warnings and not hundreds.
type doubts [doubtCount]struct {
	first *osm.Feature
	cases []string
}

func (d *doubts) add(kind doubt, f *osm.Feature, detail string) {
	if d[kind].first == nil {
		d[kind].first = f
	}
	d[kind].cases = append(d[kind].cases, strings.TrimSpace(f.ID+" "+detail))
}

func (d *doubts) report(source *scene.Source) {
	for kind, found := range d {
		if found.first != nil {
			at := found.first.Place()
			at.Source = ""
			source.Warnf(at, "%s: %s", wording[kind], listed(slices.Compact(found.cases)))
		}
	}
}

func listed(cases []string) string {
	const most = 25
	if len(cases) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(cases[:most], ", "), len(cases)-most)
	}
	return strings.Join(cases, ", ")
}

var (
	measure = regexp.MustCompile(`(?i)^(?:~|ca\.? ?)?(\d+(?:[.,]\d+)?(?:e[-+]?\d+)?) ?(m|meters?|metres?|cm|ft|feet|'(?: ?(\d+)")?)?(?: ?[;-].*)?$`)
	units   = map[string]float64{"cm": 0.01, "ft": 0.3048, "feet": 0.3048, "'": 0.3048}
)

// number reads a tag as mappers write it, if it is there and from zero to most.
func (t *town) number(f *osm.Feature, key string, most float64) (float64, bool) {
	text := f.Tags[key]
	if text == "" {
		return 0, false
	}
	x, plain := math.NaN(), false
	if found := measure.FindStringSubmatch(text); found != nil {
		x, _ = strconv.ParseFloat(strings.Replace(found[1], ",", ".", 1), 64)
		inches, _ := strconv.ParseFloat(found[3], 64)
		if unit := strings.ToLower(strings.TrimRight(found[2], ` 0123456789"`)); units[unit] > 0 {
			x = (x + inches/12) * units[unit]
		}
		plain = text == found[1] && !strings.Contains(text, ",")
	}
	if !(x <= most) {
		t.doubts.add(unreadable, f, fmt.Sprintf("%s=%q", key, text))
		return 0, false
	}
	if !plain {
		t.doubts.add(mended, f, fmt.Sprintf("%s=%q as %.4g", key, text, x))
	}
	return x, true
}
