package event

import (
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

const streetCure = `to close a street, add a place with an "area" from wall to wall, and close that`

// toClose finds the places that a step closes. A map's streets are not places, but are easily taken for them,
// and a stop often has its street's name.
func (l *layer) toClose(at diag.Scope, names []string) (places []int32) {
	streets := l.Places.Knows(place.Stop) || l.Places.Knows(place.Crossing)
	for i, name := range names {
		found := l.Places.Find(name)
		other := func(i int32) bool {
			pl := &l.Places.Places[i]
			return pl.Kind != place.Stop || pl.Written || pl.Name == name
		}
		switch {
		case !l.Places.Knows(name) && streets:
			at.Index(i).Errorf("%s (%s)", diag.Unknown("place", name, l.Places.Names()), streetCure)
		case !l.Places.Knows(name):
			at.Index(i).Unknown("place", name, l.Places.Names())
		case len(found) > 0 && name != place.Stop && !slices.ContainsFunc(found, other):
			at.Index(i).Warnf("%q closes only the stop of that name; if that is meant, write it in full, as %q; %s",
				name, l.Places.Places[found[0]].Name, streetCure)
		}
		places = append(places, found...)
	}
	slices.Sort(places)
	return slices.Compact(places)
}
