package population

import (
	"cmp"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

// Arrivals is the settings of people who come in at entrances as time passes.
type Arrivals struct {
	NPC     config.Names       `json:"npc" doc:"Who they are: NPCs by name or tag, drawn by their chances. Default: all. Those over an NPC's \"max\" wait outside."`
	At      config.Names       `json:"at" doc:"The entrances, by name, tag or kind. Default: the places of kind entrance, or else the exits."`
	Weights map[string]float64 `json:"weights" min:"0" max:"1e9" doc:"How much each entrance is used, by its name, as a weight against the others. Default: 1."`

	Rate    *float64           `json:"rate" min:"0" max:"100000" doc:"People a second, at all the entrances together, companions included."`
	ByClock map[string]float64 `json:"by_clock" min:"0" max:"100000" doc:"Or rates by the time of day, as in {\"10:00\": 0.5, \"14:00\": 0}. Each holds until the next, and the last until the first of the next day."`
	Smooth  bool               `json:"smooth" doc:"Go evenly from each rate of \"by_clock\" to the next, rather than in steps."`
	Mode    string             `json:"mode" enum:"accumulator,bernoulli" doc:"People come at even intervals, or by a draw at each tick."`
	Until   *config.Duration   `json:"until" min:"0" doc:"Nobody more is due after this long. Default: no end."`
	Count   *int               `json:"count" min:"0" doc:"Nobody more is due after this many. Default: no end."`

	Families bool `json:"families" doc:"Companions come with their leaders. If false, the same people come one by one, unrelated."`
}

// SetDefaults sets what the population gets when it says nothing.
func (a *Arrivals) SetDefaults() { *a = Arrivals{Mode: "accumulator", Families: true} }

func (a *Arrivals) check(at diag.Scope, npcs cast) {
	npcs.checkDraw(at, a.NPC, "arrive")
	switch {
	case a.Rate != nil && a.ByClock != nil:
		at.In("rate").Errorf(`"by_clock" gives the rates, so "rate" has no use; remove one of the two`)
	case a.Rate == nil && len(a.ByClock) == 0:
		at.In("rate").Errorf(`this population does not say how fast people come; give it a "rate" in people a second, or rates under "by_clock"`)
	case a.Smooth && a.ByClock == nil:
		at.In("smooth").Errorf(`"smooth" joins the rates of "by_clock", and there are none; remove it`)
	}
	a.rates(at.In("by_clock"))
}

// rates is people a second through the day, by rising time. It is never empty.
type rates []timedRate

type timedRate struct{ from, rate float64 }

func (a *Arrivals) rates(at diag.Scope) (all rates) {
	for _, text := range slices.Sorted(maps.Keys(a.ByClock)) {
		clock, err := config.ParseClock(text)
		if err != nil {
			at.In(text).Errorf("%v", err)
		} else if slices.ContainsFunc(all, func(r timedRate) bool { return r.from == clock.Seconds() }) {
			at.In(text).Errorf("%s has two rates; remove one", clock)
		} else {
			all = append(all, timedRate{clock.Seconds(), a.ByClock[text]})
		}
	}
	if len(all) == 0 {
		return rates{{rate: *cmp.Or(a.Rate, new(0.0))}}
	}
	slices.SortFunc(all, func(a, b timedRate) int { return cmp.Compare(a.from, b.from) })
	return all
}

// after returns the number of the first rate that starts later in the day than the clock.
func (r rates) after(clock float64) (i int) {
	for i < len(r) && r[i].from <= clock {
		i++
	}
	return i
}

func (r rates) at(clock float64, smooth bool) float64 {
	i := r.after(clock)
	last, next := r[(i+len(r)-1)%len(r)], r[i%len(r)]
	if !smooth {
		return last.rate
	}
	if i == 0 {
		last.from -= config.Day.Seconds()
	} else if i == len(r) {
		next.from += config.Day.Seconds()
	}
	return last.rate + (next.rate-last.rate)*(clock-last.from)/(next.from-last.from)
}

func (r rates) anybody() bool {
	return slices.ContainsFunc(r, func(r timedRate) bool { return r.rate > 0 })
}
