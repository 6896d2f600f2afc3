package behavior

import (
	"errors"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

// placesCalled returns the places with a name, tag or kind. Every world may ask for exits.
func (c *compiler) placesCalled(name string) ([]int32, error) {
	if c.Places == nil {
		return []int32{}, nil
	}
	if name != place.Exit && !c.Places.Knows(name) {
		return []int32{}, errors.New(diag.Unknown("place", name, c.Places.Names()))
	}
	return append([]int32{}, c.Places.Find(name)...), nil
}

func (c *compiler) placesAt(at diag.Scope, name string) []int32 {
	places, err := c.placesCalled(name)
	if err != nil {
		at.Errorf("%v", err)
	}
	return places
}

// placesWith is placesAt for an action that needs something of them: it leaves out those that lack it.
func (c *compiler) placesWith(at diag.Scope, name, key string, has func(*place.Place) bool) []int32 {
	all := c.placesAt(at, name)
	fit := slices.DeleteFunc(slices.Clone(all), func(i int32) bool { return !has(&c.Places.Places[i]) })
	if len(all) > 0 && len(fit) == 0 {
		at.Errorf("the place %q has no %s; give it %q, or name another", name, key, key)
	}
	return fit
}

// placesNamed is [compiler.placesAt] for a list.
func (c *compiler) placesNamed(at diag.Scope, names config.Names) (places []int32) {
	for i, name := range names {
		places = append(places, c.placesAt(at.Index(i), name)...)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// pointsOfInterest returns the places that are named, or else all that are of interest.
func (c *compiler) pointsOfInterest(at diag.Scope, names config.Names) []int32 {
	if names != nil || c.Places == nil {
		return c.placesNamed(at, names)
	}
	return c.Places.OfInterest()
}

// kindsCalled returns, for each kind of NPC, whether it has that name or tag.
func (c *compiler) kindsCalled(name string) ([]bool, error) {
	kinds := make([]bool, len(c.catalog.Kinds))
	for i := range kinds {
		kinds[i] = c.catalog.Kinds[i].Is(name)
	}
	if !slices.Contains(kinds, true) {
		return kinds, errors.New(diag.Unknown("NPC or tag", name, c.catalog.Names()))
	}
	return kinds, nil
}
