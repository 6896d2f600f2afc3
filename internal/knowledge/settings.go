package knowledge

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/place"
)

// Settings is a world's "knowledge".
type Settings struct {
	Sight      float64 `json:"sight" min:"1" max:"1000" doc:"How far people notice a closure, a hazard or a refuge, with nothing in between, metres."`
	Compliance float64 `json:"compliance" min:"0" max:"1" doc:"The share of people who take guidance, where that gives no share of its own."`
	Alarm      string  `json:"alarm" doc:"The signal that leaves those who hear it alarmed."`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() { *s = Settings{Sight: 30, Compliance: 1, Alarm: "alarm"} }

// Advice is what a guide says, or a loudspeaker tells.
type Advice struct {
	Refuge     string       `json:"refuge" doc:"The name or tag of the refuges to go to."`
	Route      string       `json:"route" doc:"A safe way to a refuge or an exit: a place with a route, or any place to go by."`
	Danger     config.Names `json:"danger" doc:"Places and hazards to keep out of."`
	Safe       config.Names `json:"safe" doc:"Places that are dangerous no longer."`
	Closed     config.Names `json:"closed" doc:"Places whose closure is made known, if they stand closed."`
	Compliance *float64     `json:"compliance" min:"0" max:"1" doc:"The share of those who hear it that take it. Default: the world's."`
}

// Guidance is advice, laid onto a level.
type Guidance struct {
	Name       string // of the event or the state that gives it
	Key        string // tells it from other guidance, that of the same event too
	Compliance *float64

	Orders  []Fact   // are given to each person once, so that two guides do not pull them to and fro
	Facts   []Fact   // of which closures and hazards hold only while they last
	Cleared []string // places
}

// Lay reports the advice's mistakes. Without places it takes their names on trust.
func (a *Advice) Lay(at diag.Scope, name string, places *place.Map, hazards []string) *Guidance {
	g := &Guidance{Name: name, Key: fmt.Sprintf("%q", []any{name, a.Refuge, a.Route, a.Danger, a.Safe, a.Closed}), Compliance: a.Compliance, Facts: []Fact{{Kind: Told}, {Kind: Alarmed}}}
	if a.Refuge+a.Route == "" && len(a.Danger)+len(a.Safe)+len(a.Closed) == 0 {
		at.Errorf(`this guidance says nothing; give it "refuge", "route", "danger", "safe" or "closed"`)
	}
	if places == nil {
		return g
	}
	for i, name := range a.Danger {
		if slices.Contains(hazards, name) {
			g.Facts = append(g.Facts, Fact{Kind: Hazard, Name: name})
		} else if !places.Knows(name) {
			at.In("danger").Index(i).Unknown("place or hazard", name, append(places.Names(), hazards...))
		}
		g.state(Dangerous, places, places.Find(name))
	}
	g.state(Closed, places, places.FindAll(at.In("closed"), a.Closed))
	for _, i := range places.FindAll(at.In("safe"), a.Safe) {
		g.Cleared = append(g.Cleared, places.Places[i].Name)
	}
	if a.Refuge != "" {
		g.state(Refuge, places, Refuges(at.In("refuge"), places, a.Refuge))
		g.Orders = append(g.Orders, Fact{Kind: Advised, Name: a.Refuge})
	}
	if a.Route != "" {
		if pl, ok := One(at.In("route"), places, a.Route); ok {
			g.Orders = append(g.Orders, Fact{Kind: Route, Name: pl.Name})
		}
	}
	return g
}

func (g *Guidance) state(kind Kind, places *place.Map, subjects []int32) {
	for _, i := range subjects {
		g.Facts = append(g.Facts, Fact{Kind: kind, Name: places.Places[i].Name})
	}
}

// Refuges returns the refuges that have a name, tag or kind, and reports a name that none has.
func Refuges(at diag.Scope, places *place.Map, name string) []int32 {
	all := places.Find(name)
	refuges := slices.DeleteFunc(slices.Clone(all), func(i int32) bool { return places.Places[i].Kind != place.Refuge })
	if name != place.Refuge && !places.Knows(name) {
		at.Unknown("place", name, places.Names())
	} else if len(all) > 0 && len(refuges) == 0 {
		at.Errorf(`the place %q is not a refuge; give it "kind": "refuge", or name another`, name)
	}
	return refuges
}

// One returns the place that has a name, and reports a name that none has, or several.
func One(at diag.Scope, places *place.Map, name string) (*place.Place, bool) {
	if i, ok := places.Index(name); ok {
		return &places.Places[i], true
	}
	if found := places.Find(name); len(found) > 0 {
		at.Errorf("%q is a tag or a kind, and one place is needed here; name it, as in %q", name, places.Places[found[0]].Name)
	} else if !places.Knows(name) {
		at.Unknown("place", name, places.Names())
	}
	return nil, false
}

// Waypoints returns the points by which somebody goes who has been told to go by a place.
func Waypoints(pl *place.Place) []navmesh.Point {
	if len(pl.Route) > 0 {
		return pl.Route
	}
	nearest, _ := pl.Nearest(pl.Middle)
	i := slices.Index(pl.Goals, nearest)
	return pl.Goals[i : i+1]
}
