package behavior

import (
	"errors"
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/knowledge"
)

// addKnowledgeWords adds what conditions may ask of what somebody knows.
func (c *compiler) addKnowledgeWords(words *formula.Vocabulary[*thought]) {
	believes := func(kinds ...knowledge.Kind) term {
		return boolean(func(t *thought) bool {
			return slices.ContainsFunc(t.facts(t.slot), func(f knowledge.Fact) bool { return slices.Contains(kinds, f.Kind) })
		})
	}
	maps.Copy(words.Names, map[string]term{
		"danger.here":      boolean(func(t *thought) bool { return t.aware != nil && t.aware.of[t.slot].endangered }),
		"danger.known":     believes(knowledge.Hazard, knowledge.Dangerous),
		"danger.distance":  number(func(t *thought) float64 { return float64(max(0, t.clearance(t.slot, t.at, false))) }),
		"danger.clearance": number(func(t *thought) float64 { return float64(t.clearance(t.slot, t.at, true)) }),
		"sheltered":        boolean(func(t *thought) bool { return t.sheltered(t.slot) }),
		"refuge.known": boolean(func(t *thought) bool {
			return slices.ContainsFunc(t.refuges, func(i int32) bool { return t.hopesFor(t.slot, i) })
		}),
		"safety.reachable": boolean(func(t *thought) bool { return t.wayToSafety(t.at) != nowhereNear }),
		"told":             believes(knowledge.Told),
		"alarmed":          believes(knowledge.Alarmed),
	})
	words.Calls["knows"] = c.knowsTerm
}

// noteReads is told the names that each expression reads.
func (c *compiler) noteReads(names []string) {
	if slices.Contains(names, "alarmed") {
		c.ponders, c.heeded = true, append(c.heeded, c.Knowable.Alarm)
	}
}

func (c *compiler) knowsTerm(name string) (term, error) {
	subjects, hazards := []string{name}, c.Knowable.hazardNames()
	if c.Places != nil && !c.Places.Knows(name) && !slices.Contains(hazards, name) {
		return term{}, errors.New(diag.Unknown("place or hazard", name, append(c.Places.Names(), hazards...)))
	}
	places, _ := c.placesCalled(name)
	for _, i := range places {
		subjects = append(subjects, c.Places.Places[i].Name)
	}
	return boolean(func(t *thought) bool {
		return slices.ContainsFunc(places, func(i int32) bool { return t.knowsClosed(t.slot, i) || t.knowsRefuge(t.slot, i) }) ||
			slices.ContainsFunc(t.facts(t.slot), func(f knowledge.Fact) bool {
				return (f.Kind == knowledge.Hazard || f.Kind == knowledge.Dangerous) && slices.Contains(subjects, f.Name)
			})
	}), nil
}
