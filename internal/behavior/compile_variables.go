package behavior

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// variables is the world's table of them. Everybody has every one, since a person may pass
// from one behaviour to any other.
type variables struct {
	names []string // sorted
	types []person.Type

	common     []float64 // the first values where neither the person's NPC nor their behaviour gives one
	ofBehavior map[string][]assignment
	ofKind     [][]assignment
}

type assignment struct {
	index int
	value float64
}

func declare(at diag.Scope, in Input) variables {
	types := map[string]person.Type{}
	for _, kind := range in.Catalog.Kinds { // package person checks that these agree
		for name, value := range kind.Vars {
			types[name] = value.Type
		}
	}
	behaviors := slices.Sorted(maps.Keys(in.Behaviors))
	for _, behavior := range behaviors {
		person.CheckVars(at.In(behavior, "vars"), in.Behaviors[behavior].Vars, types)
	}
	v := variables{names: slices.Sorted(maps.Keys(types)), common: make([]float64, len(types)), ofBehavior: map[string][]assignment{}}
	for _, name := range v.names {
		v.types = append(v.types, types[name])
	}
	for _, behavior := range slices.Backward(behaviors) {
		v.ofBehavior[behavior] = v.assignments(in.Behaviors[behavior].Vars)
		assign(v.common, v.ofBehavior[behavior])
	}
	for _, kind := range in.Catalog.Kinds {
		v.ofKind = append(v.ofKind, v.assignments(kind.Vars))
	}
	return v
}

func (v *variables) index(name string) (int, bool) { return slices.BinarySearch(v.names, name) }

func (v *variables) assignments(values map[string]person.Value) (list []assignment) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		index, _ := v.index(name)
		list = append(list, assignment{index, values[name].Number})
	}
	return list
}

func assign(vars []float64, list []assignment) {
	for _, a := range list {
		vars[a.index] = a.value
	}
}

// first overwrites into with the values that someone of a kind starts a behaviour with.
func (v *variables) first(kind int, behavior string, into []float64) []float64 {
	into = append(into[:0], v.common...)
	assign(into, v.ofBehavior[behavior])
	assign(into, v.ofKind[kind])
	return into
}

// Variables returns how many variables each person has.
func (p *Program) Variables() int { return len(p.variables.names) }
