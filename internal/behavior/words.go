package behavior

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

type term = formula.Term[*thought]

func number(eval func(*thought) float64) term { return term{Eval: eval} }

func boolean(test func(*thought) bool) term {
	return term{Type: person.Bool, Eval: func(t *thought) float64 { return person.Truth(test(t)) }}
}

func duration(since func(*thought) uint32) term {
	return term{
		Eval: func(t *thought) float64 { return seconds(t.tick - since(t)) },
		Parse: func(text string) (float64, error) {
			d, err := config.ParseDuration(text)
			return d.Seconds(), err
		},
	}
}

func parseClock(text string) (float64, error) {
	clock, err := config.ParseClock(text)
	return clock.Seconds(), err
}

// isEvent reports whether a name is true for one thought only.
func isEvent(name string) bool {
	return name == "signal" || name == "player.entered" || name == "player.left"
}

// vocabulary lists all that an expression may mention.
func (c *compiler) vocabulary() *formula.Vocabulary[*thought] {
	var results []float64
	for _, name := range resultNames {
		results = append(results, person.Symbol(name))
	}
	names := map[string]term{
		"elapsed": duration(func(t *thought) uint32 { return t.entered }),
		"age":     duration(func(t *thought) uint32 { return t.born }),
		"clock":   {Eval: func(t *thought) float64 { return t.clock }, Parse: parseClock},
		"urge":    number((*thought).urge),
		"visits":  number((*thought).visits),
		"density": number((*thought).density),
		"random":  number(func(t *thought) float64 { return float64(t.luck) }),

		"result": {Type: person.Text, Words: resultNames, Eval: func(t *thought) float64 { return results[t.result] }},
		"done":   boolean(func(t *thought) bool { return t.result == done }),
		"failed": boolean(func(t *thought) bool { return t.result.failed() }),
		"using":  boolean(func(t *thought) bool { return t.settled }),
		"queued": number(func(t *thought) float64 { return float64(t.placeInLine() + 1) }),

		"player.near":     boolean(func(t *thought) bool { return t.playersNear > 0 }),
		"player.count":    number(func(t *thought) float64 { return float64(t.playersNear) }),
		"player.entered":  boolean(func(t *thought) bool { return t.cameNear }),
		"player.left":     boolean(func(t *thought) bool { return t.wentAway }),
		"player.distance": number(func(t *thought) float64 { return t.distanceTo(t.nearestPlayer()) }),
		"player.speed":    number(func(t *thought) float64 { return t.speedOf(t.nearestPlayer()) }),
		"leader.present":  boolean(func(t *thought) bool { return t.ownLeader().exists() }),
		"leader.distance": number(func(t *thought) float64 { return t.distanceTo(t.ownLeader()) }),
		"leader.speed":    number(func(t *thought) float64 { return t.speedOf(t.ownLeader()) }),
	}
	for i, name := range c.variables.names {
		names["vars."+name] = term{Type: c.variables.types[i], Eval: func(t *thought) float64 { return t.person.Vars[i] }}
	}
	return &formula.Vocabulary[*thought]{Names: names, Calls: map[string]func(string) (term, error){
		"signal":   c.heardTerm,
		"game":     c.gameTerm,
		"is":       c.isTerm,
		"at":       c.placeTerm(person.Bool, isAt),
		"distance": c.placeTerm(person.Number, distanceToPlace),
		"free":     c.placeTerm(person.Number, freeSlots),
		"waiting":  c.placeTerm(person.Number, peopleWaiting),
	}}
}

func (c *compiler) heardTerm(name string) (term, error) {
	if !slices.Contains(c.sent, name) {
		return term{}, errors.New("nothing sends it: " + diag.Unknown("signal", name, c.sent))
	}
	c.heeded = append(c.heeded, name)
	bit, err := c.signalBit(name)
	return boolean(func(t *thought) bool { return t.heard&bit != 0 }), err
}

func (c *compiler) signalBit(name string) (uint64, error) {
	const most = 64
	if !slices.Contains(c.signals, name) {
		c.signals = append(c.signals, name)
	}
	i := slices.Index(c.signals, name)
	if i >= most {
		return 0, fmt.Errorf("a world may have %d different signals, and %q is one more; use a name again", most, name)
	}
	return 1 << i, nil
}

func (c *compiler) isTerm(name string) (term, error) {
	kinds, err := c.kindsCalled(name)
	return boolean(func(t *thought) bool { return kinds[t.person.Kind] }), err
}

func (c *compiler) placeTerm(t person.Type, eval func(*thought, []int32) float64) func(string) (term, error) {
	return func(name string) (term, error) {
		places, err := c.placesCalled(name)
		return term{Type: t, Eval: func(t *thought) float64 { return eval(t, places) }}, err
	}
}

func isAt(t *thought, places []int32) float64 {
	return person.Truth(slices.ContainsFunc(places, func(i int32) bool { return t.place(i).Contains(t.at.Pos) }))
}

func distanceToPlace(t *thought, places []int32) float64 {
	least := math.Inf(1)
	for _, i := range places {
		least = min(least, float64(t.place(i).Distance(t.at.Pos)))
	}
	return least
}

func freeSlots(t *thought, places []int32) (free float64) {
	for _, i := range places {
		free += float64(t.board.Free(i))
	}
	return free
}

func peopleWaiting(t *thought, places []int32) (waiting float64) {
	for _, i := range places {
		waiting += float64(len(t.board.Line(i)))
	}
	return waiting
}
