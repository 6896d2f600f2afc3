package population

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/population/timetable"
)

// mapID matches the tags that are a map's ids, which nobody would know a building by.
var mapID = regexp.MustCompile(`^(node|way|relation|feature|id)/`)

// fold returns what is left of a name without its case, its runs of blanks and the way its accents are encoded.
func fold(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), " "))
}

// survey finds a timetable's buildings and stops on a level.
type survey struct {
	*World
	atlas  *atlas
	called map[string][]int32 // reachable places, by any of their names folded
	spelt  map[string]string  // those of the names that are numbers, by [asNumber]; empty if several make the same
	failed bool
}

func newSurvey(w *World) *survey {
	s := &survey{World: w, atlas: &atlas{mesh: w.Mesh, places: w.Places, numbers: map[int32]timetable.Site{}}, called: map[string][]int32{}}
	type naming struct {
		name  string
		place int32
	}
	s.spelt = map[string]string{}
	seen := map[naming]bool{}
	for _, name := range w.Places.Names() {
		key := fold(name)
		for _, i := range w.Places.Find(name) {
			if !seen[naming{key, i}] && w.Mesh.Reachable(w.Start, w.Places.Places[i].Goals[0]) {
				s.called[key], seen[naming{key, i}] = append(s.called[key], i), true
			}
		}
		if number, ok := asNumber(key); ok {
			if other, taken := s.spelt[number]; taken && other != key {
				key = ""
			}
			s.spelt[number] = key
		}
	}
	return s
}

var numeral = regexp.MustCompile(`^0*(\d+?)(?:[.,](\d*?)0*)?$`)

// asNumber returns what is left of a name such as 007 or 30.10 once a spreadsheet has taken it for a number.
func asNumber(name string) (number string, ok bool) {
	found := numeral.FindStringSubmatch(name)
	if found == nil {
		return "", false
	}
	return found[1] + "." + found[2], true
}

// respell returns a building's number with the zeros that the level gives it, unless the level knows it as it is.
func (s *survey) respell(name string) string {
	if number, ok := asNumber(name); ok && s.called[name] == nil {
		return cmp.Or(s.spelt[number], name)
	}
	return name
}

// tagsOf returns the words by which people would ask for the places of a kind.
func (s *survey) tagsOf(kind string) (tags []string) {
	for i := range s.Places.Places {
		if pl := &s.Places.Places[i]; pl.Kind == kind && pl.Tags == nil {
			tags = append(tags, pl.Name)
		} else if pl.Kind == kind {
			tags = append(tags, pl.Tags...)
		}
	}
	slices.Sort(tags)
	return slices.DeleteFunc(slices.Compact(tags), mapID.MatchString)
}

// find returns the places of a name, in any case. If some of them are of the kind, it leaves out the rest.
func (s *survey) find(name, kind string) []int32 {
	all := s.called[fold(name)]
	if some := slices.DeleteFunc(slices.Clone(all), func(i int32) bool { return s.Places.Places[i].Kind != kind }); len(some) > 0 {
		return some
	}
	return all
}

// lacks words why a name finds nothing.
func (s *survey) lacks(what, name string, likely []string) string {
	if s.failed = true; s.Places.Knows(name) {
		return "there is no way from the start to the " + what + " \"" + name + "\"; move it, or the start"
	}
	if likely == nil {
		likely = s.Places.Names()
	}
	if longer := slices.DeleteFunc(slices.Clone(likely), func(k string) bool { return !strings.Contains(" "+fold(k)+" ", " "+fold(name)+" ") }); len(longer) > 0 {
		likely = longer
	}
	text := diag.Unknown(what, name, likely)
	if strings.HasSuffix(text, "…") {
		text += ` (for a map, "throng bake" lists them all in places.csv)`
	}
	return text
}
