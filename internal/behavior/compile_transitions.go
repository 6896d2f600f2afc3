package behavior

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// firstAnyBit parts mind.drawn: the bits below it are the state's own, and the rest its behaviour's.
const firstAnyBit = 1 << 32

// ways collects the transitions of one state, or those from any state of one behaviour.
type ways struct {
	*compiler
	behavior string
	list     []listedWay
	alarms   []uint32
	added    int
	chances  int
	nextBit  uint64
}

type listedWay struct {
	transition
	index int // among those that were added
}

// add compiles a transition whose target stands under toKey.
func (w *ways) add(at diag.Scope, source Transition, toKey string) {
	way := listedWay{transition{why: source.When, chance: float32(source.Chance)}, w.added}
	w.added++
	condition := w.expression(at.In("when"), source.When, person.Bool)
	way.when = condition.Eval
	way.readsEvents = slices.ContainsFunc(condition.Reads, isEvent)
	way.readsTime = source.Every != nil || turnsUnannounced(&condition)
	for _, limit := range condition.Limits {
		if limit.Name == "elapsed" && limit.Value > 0 && limit.Value < longest {
			first := limit.Value * TicksPerSecond
			w.alarms = append(w.alarms, uint32(math.Ceil(first)), uint32(first)+1) // for >= and for >
		}
	}
	switch {
	case source.Every != nil:
		way.every = ticks(source.Every.Seconds())
		if way.readsEvents {
			at.In("every").Errorf(`a signal or a player's coming or going lasts a moment, so "every" would miss it; remove "every"`)
		}
	case source.Chance < 1:
		if w.chances++; w.chances > 32 {
			at.In("chance").Errorf("at most 32 transitions in one list may have a chance; spread them over two states")
		}
		way.bit, w.nextBit = w.nextBit, w.nextBit<<1
	}
	if to, ok := w.target(at.In(toKey), source.To); ok {
		way.to = to
		w.list = append(w.list, way)
	}
}

// turnsUnannounced reports whether time alone may turn a condition, other than by passing a constant that elapsed is compared with.
func turnsUnannounced(condition *formula.Formula[*thought]) bool {
	unlimited := 0
	for _, name := range condition.Reads {
		switch name {
		case "clock", "age", "urge":
			return true
		case "elapsed":
			unlimited++
		}
	}
	for _, limit := range condition.Limits {
		if limit.Name == "elapsed" {
			unlimited--
		}
	}
	return unlimited > 0
}

// target finds a state of this behaviour, or else another behaviour or one of its states.
func (w *ways) target(at diag.Scope, name string) (int32, bool) {
	if to, ok := w.named[w.behavior+"/"+name]; ok {
		return to, true
	}
	to, ok := w.named[name]
	if _, exists := w.Behaviors[name]; ok || exists || name == "" {
		return to, ok // a behaviour with no start, or no name at all, has been reported
	}
	known := slices.Collect(maps.Keys(w.Behaviors[w.behavior].States))
	if strings.Contains(name, "/") {
		known = w.States
	}
	at.Unknown("state", name, known)
	return 0, false
}
