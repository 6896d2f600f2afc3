package recording

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/sim"
)

// Inputs are written by walking their type, so a field that is added to them is recorded with no
// change here. The one exception is a reload, which is recorded as an edition.
//
// The header spells the type out, and a reader matches its fields by name. So a later build may add
// fields, which older recordings leave zero, reorder them and widen integers, but not rename or drop one.
var reloadType = reflect.TypeFor[*sim.Reload]()

// shape spells out a type, or says which part of it is not plain data.
func shape(t reflect.Type) (string, error) {
	switch kind := t.Kind(); {
	case t == reloadType:
		return "reload", nil
	case kind >= reflect.Bool && kind <= reflect.Uint64, kind == reflect.Float32, kind == reflect.Float64, kind == reflect.String:
		return kind.String(), nil
	case kind == reflect.Array, kind == reflect.Slice, kind == reflect.Pointer:
		element, err := shape(t.Elem())
		return prefix(t) + element, err
	case kind == reflect.Struct:
		return structShape(t)
	}
	return "", fmt.Errorf("a %v cannot be recorded", t)
}

// prefix is what stands before the shape of the element of an array, a slice or a pointer.
func prefix(t reflect.Type) string {
	if t.Kind() == reflect.Array {
		return fmt.Sprintf("[%d]", t.Len())
	}
	return t.Kind().String() + " "
}

func structShape(t reflect.Type) (string, error) {
	var fields []string
	for field := range t.Fields() {
		if !field.IsExported() {
			return "", fmt.Errorf("%v.%s cannot be recorded, since it is not exported", t, field.Name)
		}
		inner, err := shape(field.Type)
		if err != nil {
			return "", fmt.Errorf("in %v.%s: %w", t, field.Name, err)
		}
		fields = append(fields, field.Name+" "+inner)
	}
	return "{" + strings.Join(fields, ",") + "}", nil
}

// tickType is all that the records of a tick hold.
var tickType = reflect.TypeFor[struct {
	Tick  tick
	Deeds []behavior.Deed
}]()

// layout is how a value was written. It is nil for one that has no struct in it.
type layout []part

// part is one of a struct's fields, in the order in which they were written.
type part struct {
	field int // in this build's type
	layout
}

// match reads the [shape] at the front of text, and returns how it fills a value of this build's type.
// It goes no deeper than the type does, whatever the text.
func match(text *string, t reflect.Type) (layout, error) {
	switch kind := t.Kind(); {
	case t == reloadType:
		return nil, expect(text, t, "reload")
	case kind == reflect.Struct:
		return matchStruct(text, t)
	case kind == reflect.Array, kind == reflect.Slice, kind == reflect.Pointer:
		if err := expect(text, t, prefix(t)); err != nil {
			return nil, err
		}
		return match(text, t.Elem())
	case kind >= reflect.Int && kind <= reflect.Uint64:
		err := expect(text, t, strings.TrimRight(kind.String(), widths))
		*text = strings.TrimLeft(*text, widths)
		return nil, err
	}
	return nil, expect(text, t, t.Kind().String())
}

const widths = "123468" // the digits of 8, 16, 32 and 64

func matchStruct(text *string, t reflect.Type) (l layout, err error) {
	for next := "{"; err == nil && (l == nil || !strings.HasPrefix(*text, "}")); next = "," {
		if err := expect(text, t, next); err != nil {
			return nil, err
		}
		var name string
		name, *text, _ = strings.Cut(*text, " ")
		field, known := t.FieldByName(name)
		if !known || len(field.Index) > 1 {
			return nil, fmt.Errorf("a %v has no %.40q", t, name)
		}
		if slices.ContainsFunc(l, func(p part) bool { return p.field == field.Index[0] }) {
			return nil, fmt.Errorf("a %v has only one %q", t, name)
		}
		l = append(l, part{field: field.Index[0]})
		l[len(l)-1].layout, err = match(text, field.Type)
	}
	*text = strings.TrimPrefix(*text, "}")
	return l, err
}

func expect(text *string, t reflect.Type, want string) error {
	rest, found := strings.CutPrefix(*text, want)
	if !found {
		return fmt.Errorf("%.20q is not a %v", *text, t)
	}
	*text = rest
	return nil
}

// matchTick returns the layouts of a recording's ticks and deeds.
func matchTick(text string) (tick, deeds layout, err error) {
	both, err := match(&text, tickType)
	if err == nil && (len(both) != 2 || both[0].field != 0 || both[1].field != 1 || text != "") {
		err = errInputs
	}
	if err != nil {
		return nil, nil, err
	}
	return both[0].layout, both[1].layout, nil
}
