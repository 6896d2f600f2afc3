package behavior

import (
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
)

// Check reports the mistakes in a world's behaviours that show without the level; [Compile] finds
// the rest. The scope is that of "behaviors", and the signals are those that events send.
func Check(at diag.Scope, behaviors map[string]Settings, npcs map[string]person.Config, signals ...string) {
	c := compile(at, Input{Behaviors: behaviors, Catalog: person.NewCatalog(npcs), Signals: signals})
	c.warnOfOrphans(at)
	c.checkClips(at)
}

func (c *compiler) scopeOf(at diag.Scope, state int) diag.Scope {
	behavior, name, _ := strings.Cut(c.States[state], "/")
	return at.In(behavior, "states", name)
}

func (c *compiler) warnOfOrphans(at diag.Scope) {
	var starts []int32
	for name := range c.Behaviors {
		if start, ok := c.named[name]; ok {
			starts = append(starts, start)
		}
	}
	for i, reached := range c.reach(starts...) {
		behavior, name, _ := strings.Cut(c.States[i], "/")
		if _, hasStart := c.named[behavior]; hasStart && !reached {
			c.scopeOf(at, i).Warnf("nothing leads to the state %q of %q; add a transition to it, or remove it", name, behavior)
		}
	}
}

// checkClips holds each state's clip against the models of those who may come to be in it.
// A state that no NPC leads to may yet be given to any by a population, so one of them must have it.
func (c *compiler) checkClips(at diag.Scope) {
	var models person.Models
	var reach [][]bool
	for _, starts := range c.starts() {
		reach = append(reach, c.reach(starts...))
	}
	for i := range c.states {
		clip := c.Clips[c.states[i].clip]
		if c.states[i].clip == moveClip || slices.Contains(character.Standard, clip) {
			continue
		}
		var others []string
		var playable, reported bool
		for k := range c.catalog.Kinds {
			kind := &c.catalog.Kinds[k]
			has, lacks := models.Lacks(&kind.Config, clip)
			if lacks && reach[k][i] && !reported {
				c.scopeOf(at, i).In("clip").Errorf("for the model of the NPC %q: %s", kind.Name, diag.Unknown("clip", clip, has))
				reported = true
			}
			others, playable = append(others, has...), playable || !lacks
		}
		if !playable && !reported {
			c.scopeOf(at, i).In("clip").Unknown("clip", clip, slices.Compact(slices.Sorted(slices.Values(others))))
		}
	}
}

// warnOfNoExit is silent about states that nobody can come to be in, as every world has the built-in "leave".
// Where there are refuges, a state with transitions may try the exits as a last resort.
func (c *compiler) warnOfNoExit(at diag.Scope) {
	starts := slices.Concat(c.starts()...)
	for _, name := range c.Given {
		if start, ok := c.named[name]; ok {
			starts = append(starts, start)
		}
	}
	for i, reached := range c.reach(starts...) {
		lastResort := len(c.Places.Find(place.Refuge)) > 0 && len(c.states[i].source.On) > 0
		if l, ok := c.states[i].source.Action.(*leave); ok && reached && !lastResort && l.Place == place.Exit && !c.Places.Knows(place.Exit) {
			c.scopeOf(at, i).Warnf(`nobody can leave in %q, since the world has no exit; add a place with "kind": "exit"`, c.States[i])
		}
	}
}
