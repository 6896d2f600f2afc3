// Package knowledge holds what people know: what they have seen, and what they have been told.
//
// A [Belief] is a set of facts, which a [Library] keeps once for all who hold it, so that a person
// carries only its number. [Advice] is what guidance says, and a [Landmark] is something to catch sight of.
package knowledge

import (
	"cmp"
	"fmt"
	"slices"
)

// Kind says what a fact is about.
type Kind uint8

// The kinds of fact.
const (
	Closed    Kind = iota // the place is closed
	Dangerous             // the place is best kept out of
	Hazard                // the hazard has come as far as its Stage
	Refuge                // the place is one
	Full                  // the refuge has no room
	Advised               // the refuges of that name or tag are the ones to go to; a belief has one at most
	Route                 // that is the way to go; likewise
	Heard                 // the guidance of that key, whether or not it was taken
	Told                  // some guidance was taken; it has no name
	Alarmed               // something is wrong; likewise
)

// Fact is one thing that somebody knows. It names its subject, so it outlives a reload.
type Fact struct {
	Kind  Kind
	Name  string
	Stage int
}

// Belief is a set of facts, by its number in a library. Zero is the empty one.
type Belief = uint32

// Library holds every belief that anybody has had. Methods that only read may run concurrently.
// The others allocate only the first time that somebody comes to a belief in that way.
type Library struct {
	beliefs [][]Fact // each by kind, and then by name
	numbers map[string]Belief
	lessons map[lesson]Belief
}

// lesson is a change of mind.
type lesson struct {
	from   Belief
	fact   Fact
	unsaid bool
}

// NewLibrary returns a library with only the empty belief.
func NewLibrary() *Library {
	l := &Library{numbers: map[string]Belief{}, lessons: map[lesson]Belief{}}
	l.number(nil)
	return l
}

// Facts returns a belief's facts, which the caller must not change.
func (l *Library) Facts(b Belief) []Fact { return l.beliefs[b] }

// Find returns a belief's fact of that kind about that subject.
func (l *Library) Find(b Belief, kind Kind, name string) (Fact, bool) {
	for _, f := range l.beliefs[b] {
		if f.Kind == kind && f.Name == name {
			return f, true
		}
	}
	return Fact{}, false
}

// Has is [Library.Find] without the fact.
func (l *Library) Has(b Belief, kind Kind, name string) bool {
	_, ok := l.Find(b, kind, name)
	return ok
}

// First returns the subject of a belief's first fact of a kind, if it has one.
func (l *Library) First(b Belief, kind Kind) (name string, ok bool) {
	for _, f := range l.beliefs[b] {
		if f.Kind == kind {
			return f.Name, true
		}
	}
	return "", false
}

// With returns the belief of somebody who learns a fact. Of two stages of a hazard they keep the later.
func (l *Library) With(b Belief, fact Fact) Belief {
	if old, ok := l.Find(b, fact.Kind, fact.Name); ok && old.Stage >= fact.Stage {
		return b
	}
	return l.after(lesson{from: b, fact: fact})
}

// Without returns the belief of somebody who finds that a fact no longer holds.
func (l *Library) Without(b Belief, kind Kind, name string) Belief {
	if !l.Has(b, kind, name) {
		return b
	}
	return l.after(lesson{b, Fact{Kind: kind, Name: name}, true})
}

func (l *Library) after(change lesson) Belief {
	if b, ok := l.lessons[change]; ok {
		return b
	}
	fact := change.fact
	facts := slices.DeleteFunc(slices.Clone(l.beliefs[change.from]), func(f Fact) bool {
		return f.Kind == fact.Kind && (f.Name == fact.Name || f.Kind == Advised || f.Kind == Route)
	})
	if !change.unsaid {
		facts = append(facts, fact)
	}
	slices.SortFunc(facts, func(a, b Fact) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	l.lessons[change] = l.number(facts)
	return l.lessons[change]
}

func (l *Library) number(facts []Fact) Belief {
	if _, ok := l.numbers[key(facts)]; !ok {
		l.numbers[key(facts)], l.beliefs = Belief(len(l.beliefs)), append(l.beliefs, facts)
	}
	return l.numbers[key(facts)]
}

func key(facts []Fact) string { return fmt.Sprintf("%#v", append([]Fact{}, facts...)) }

// Forget has everybody forget some facts, whether or not they have a body. Beliefs keep their numbers.
func (l *Library) Forget(gone func(Fact) bool) {
	for b, facts := range l.beliefs {
		if slices.ContainsFunc(facts, gone) {
			delete(l.numbers, key(facts))
			clear(l.lessons)
			l.beliefs[b] = slices.DeleteFunc(facts, gone)
		}
	}
}
