package knowledge

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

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
		g.state(Refuge, places, places.FindRefuges(at.In("refuge"), a.Refuge))
		g.Orders = append(g.Orders, Fact{Kind: Advised, Name: a.Refuge})
	}
	if a.Route != "" {
		if pl, ok := places.FindOne(at.In("route"), a.Route); ok {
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
