package scene

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
)

var markerKinds = []string{StartMarker: "start", PlaceMarker: "place", SeatMarker: "seat", PatrolMarker: "patrol"}

// String returns the word by which a level file names the kind.
func (k MarkerKind) String() string { return markerKinds[k] }

var markerName = regexp.MustCompile(`(?i)^(?:(?:player[ _]?)?(start)|(place|seat|patrol)(?:[.:](.+?))??)(?:\.(\d{1,6}))?(?:\.(\d{3}))?$`)

// MarkerOf returns the marker that an empty node stands for, if any, but for its place and heading.
// The properties "marker", "name" and "order" override what the name says.
func MarkerOf(name string, extras map[string]any) (m Marker, ok bool, err error) {
	m.Extras = extras
	if found := markerName.FindStringSubmatch(strings.TrimSpace(name)); found != nil {
		ok = true
		m.Kind = MarkerKind(slices.Index(markerKinds, strings.ToLower(found[1]+found[2])))
		m.Name = cmp.Or(found[3], strings.ToLower(found[2]))
		m.Order, _ = strconv.Atoi(found[4])
	}
	if word, given := Extra(extras, "marker"); given {
		kind := slices.Index(markerKinds, strings.ToLower(word))
		if kind < 0 {
			return m, false, fmt.Errorf("%s", diag.Unknown("marker", word, markerKinds))
		}
		if m.Kind = MarkerKind(kind); !ok && m.Kind != StartMarker {
			m.Name, m.Order = withoutCopyNumber(name)
		}
		ok = true
	}
	if !ok {
		return m, false, nil
	}
	if given, has := Extra(extras, "name"); has && given != name {
		m.Name = given
	}
	if order, given := Extra(extras, "order"); given {
		if m.Order, err = strconv.Atoi(order); err != nil {
			return m, false, fmt.Errorf(`its property "order" is %q; make it a whole number`, order)
		}
	}
	return m, true, nil
}

// PlaceOf returns the marker of a place of a kind, such as "door". Tags that are blank or repeated are dropped.
func PlaceOf(name, kind string, tags ...string) Marker {
	list := []any{}
	for _, tag := range tags {
		if tag = strings.TrimSpace(tag); tag != "" && !slices.Contains(list, any(tag)) {
			list = append(list, tag)
		}
	}
	return Marker{Kind: PlaceMarker, Name: strings.Join(strings.Fields(name), " "), Extras: map[string]any{"kind": kind, "tags": list}}
}

func withoutCopyNumber(name string) (string, int) {
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		if n, err := strconv.Atoi(name[dot+1:]); err == nil {
			return name[:dot], n
		}
	}
	return name, 0
}
