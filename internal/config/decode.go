package config

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Unmarshal parses and decodes text in one step. The error holds every mistake.
func Unmarshal(name string, data []byte, into any) error {
	node, err := Parse(files.Disk(name), data)
	if err != nil {
		return err
	}
	var problems diag.List
	Decode(node, into, &problems)
	return problems.Err()
}

// Decode sets what into points at to its defaults, fills it from the tree, and adds every mistake
// to problems. A mistaken value keeps its default, so that the caller's own checks can still run;
// they report through the scope that is returned.
func Decode(n *Node, into any, problems *diag.List) diag.Scope {
	return diag.NewScope(problems, DecodeTree(n, into, problems))
}

// DecodeTree is [Decode] that returns the tree, with all that its entries inherit laid in.
func DecodeTree(n *Node, into any, problems *diag.List) *Node {
	v := reflect.ValueOf(into).Elem()
	v.SetZero()
	setDefaults(v)
	d := decoder{problems}
	d.repeats(n)
	return d.value(n, v, slot{name: "the file"})
}

type decoder struct{ problems *diag.List }

// slot is what is known of a value from the field that holds it.
type slot struct {
	name string // for messages
	tag  reflect.StructTag
}

func (s slot) element() slot { return slot{"each value in " + s.name, s.tag} }

func (d *decoder) errorf(at position, format string, args ...any) {
	*d.problems = append(*d.problems, diag.Errorf(at.place(), format, args...))
}

// mismatch reports a value of the wrong type.
func (d *decoder) mismatch(n *Node, s slot, want, hint string) {
	if n.kind == kindNull {
		hint = "; give a value, or leave it out for the default"
	}
	d.errorf(n.at, "%s must be %s, not %s%s", s.name, want, n.describe(), hint)
}

// repeats reports every key that an object gives twice.
func (d *decoder) repeats(n *Node) {
	for _, m := range n.members {
		for _, again := range m.repeat {
			d.errorf(again, "duplicate key %q; keep only one", m.key)
		}
		d.repeats(m.value)
	}
	for _, element := range n.elements {
		d.repeats(element)
	}
}

// value fills v, which has its defaults, and returns the tree with all that it inherits laid in.
func (d *decoder) value(n *Node, v reflect.Value, s slot) *Node {
	if d.leaf(n, v, s) {
		return n
	}
	switch v.Kind() {
	case reflect.Pointer:
		return d.pointer(n, v, s)
	case reflect.Struct:
		return d.object(n, v, s)
	case reflect.Map:
		return d.entries(n, v, s)
	case reflect.Slice, reflect.Array:
		return d.list(n, v, s)
	}
	panic(fmt.Sprintf("config: %s has the type %s, which cannot be decoded", s.name, v.Type()))
}

func (d *decoder) pointer(n *Node, v reflect.Value, s slot) *Node {
	target := New(v.Type().Elem())
	if !v.IsNil() {
		target.Set(v.Elem())
	}
	before := len(*d.problems)
	n = d.value(n, target, s)
	if len(*d.problems) == before || n.IsObject() && target.Kind() == reflect.Struct {
		v.Set(target.Addr())
	}
	return n
}

func (d *decoder) entries(n *Node, v reflect.Value, s slot) *Node {
	if !n.IsObject() {
		d.mismatch(n, s, `an object of named entries, {"name": …}`, "")
		return n
	}
	if Extensible(v.Type().Elem()) {
		n = d.extend(n, v.Type().Elem())
	}
	laid := *n
	laid.members = slices.Clone(n.members)
	v.Set(reflect.MakeMapWithSize(v.Type(), len(n.members)))
	for i, m := range n.members {
		key, entry := reflect.New(v.Type().Key()).Elem(), New(v.Type().Elem())
		if m.key == "" {
			d.errorf(m.at, "an entry of %s needs a name", s.name)
			continue
		}
		d.leaf(stringNode(m.key, m.at), key, slot{name: "a key of " + s.name})
		laid.members[i].value = d.value(m.value, entry, slot{fmt.Sprintf("%q", m.key), s.tag})
		if entry.Kind() == reflect.Pointer && entry.IsNil() {
			entry = New(entry.Type().Elem()).Addr()
		}
		v.SetMapIndex(key, entry)
	}
	return &laid
}

func (d *decoder) list(n *Node, v reflect.Value, s slot) *Node {
	switch fixed := v.Kind() == reflect.Array; {
	case fixed && n.kind != kindArray:
		d.mismatch(n, s, fmt.Sprintf("a list of %d values", v.Len()), "")
		return n
	case fixed && len(n.elements) != v.Len():
		d.errorf(n.at, "%s must be a list of %d values, not %d", s.name, v.Len(), len(n.elements))
		return n
	case n.kind != kindArray:
		d.mismatch(n, s, "a list", "; put it in [ ]")
		return n
	case !fixed:
		v.Set(reflect.MakeSlice(v.Type(), len(n.elements), len(n.elements)))
	}
	laid := *n
	laid.elements = slices.Clone(n.elements)
	for i, element := range n.elements {
		setDefaults(v.Index(i))
		laid.elements[i] = d.value(element, v.Index(i), s.element())
	}
	return &laid
}
