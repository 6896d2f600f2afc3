package behavior

import (
	"errors"
	"maps"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// addPeopleWords adds what conditions may ask about a person's age, health and group.
func addPeopleWords(words *formula.Vocabulary[*thought]) {
	maps.Copy(words.Names, map[string]term{
		"years":     number(func(t *thought) float64 { return t.person.Age(t.catalog) }),
		"dependent": boolean(func(t *thought) bool { return t.isDependent(t.slot) }),

		"health":        number(func(t *thought) float64 { return float64(t.health(t.slot)) }),
		"injured":       boolean(func(t *thought) bool { return t.isInjured(t.slot) }),
		"casualty.near": boolean(func(t *thought) bool { return t.nearestCasualty(casualtySight).exists() }),

		"party":            number(func(t *thought) float64 { return float64(t.led) }),
		"party.dependents": number((*thought).dependentsLed),
		"group.size":       number(func(t *thought) float64 { return float64(max(1, len(t.kinOf(t.slot)))) }),
		"group.first":      boolean(func(t *thought) bool { return t.person.Rank == 0 }),
	})
	words.Calls["related"] = relatedTerm
	words.Calls["absent"] = absentTerm(false)
	words.Calls["spotted"] = absentTerm(true)
}

func (t *thought) dependentsLed() (n float64) {
	for c := t.eldest; c.exists(); c = t.minds[c.slot].next {
		n += person.Truth(t.isDependent(c.slot))
	}
	return n
}

func relatedTerm(name string) (term, error) {
	relation := person.RelationCalled(name)
	if relation == person.Unrelated {
		return term{}, errors.New(diag.Unknown("relation", name, person.Relations()))
	}
	return boolean(func(t *thought) bool { return t.person.Relation == relation }), nil
}

// absentTerm counts the members of the thinker's group that it has yet to fetch, or those of them in sight.
func absentTerm(inSight bool) func(string) (term, error) {
	return func(who string) (term, error) {
		if who != theDependents && who != everybody {
			return term{}, errors.New(diag.Unknown("part of a group", who, []string{theDependents, everybody}))
		}
		dependentsOnly := who == theDependents
		return number(func(t *thought) (n float64) {
			known := t.kinOf(t.slot)
			for i := range known {
				n += person.Truth(t.isAbsent(&known[i], dependentsOnly) && (known[i].inSight || !inSight))
			}
			return n
		}), nil
	}
}
