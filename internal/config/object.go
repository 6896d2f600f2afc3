package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
)

// target is a field of the struct being filled, or of the settings of its kind.
type target struct {
	Field
	value reflect.Value
}

func targetsOf(v reflect.Value) map[string]target {
	targets := map[string]target{}
	for _, f := range Fields(v.Type()) {
		targets[f.Key] = target{f, v.FieldByIndex(f.Index)}
	}
	return targets
}

// object fills a struct.
func (d *decoder) object(n *Node, v reflect.Value, s slot) *Node {
	if !n.IsObject() {
		short, ok := shortKey(v.Type())
		if !ok || n.kind == kindNull {
			d.mismatch(n, s, "an object, in { }", "")
			return n
		}
		n = (&Node{kind: kindObject, at: n.at}).With(short, n)
	}
	targets := targetsOf(v)
	union, kinds := UnionOf(v.Type())
	chosen := kinds == nil || d.choose(n, v, s, targets)
	laid := *n
	laid.members = slices.Clone(n.members)
	var unknown []string
	for i, m := range n.members {
		t, known := targets[m.key]
		switch owners := kindsWith(kinds, m.key); {
		case known && kinds != nil && m.key == union.Key:
		case known:
			laid.members[i].value = d.value(m.value, t.value, slot{fmt.Sprintf("%q", m.key), t.Tag})
		case owners != nil && !chosen:
		case owners != nil:
			d.errorf(m.at, "%q does not go with %q: %q, only with %s; remove it", m.key, union.Key, targets[union.Key].value.String(), strings.Join(owners, ", "))
		default:
			unknown = append(unknown, m.key)
			d.errorf(m.at, "%s", diag.Unknown("key", m.key, slices.Collect(maps.Keys(targets))))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(targets)) {
		if t := targets[key]; t.Is("required") && n.Get(key) == nil && !misspelt(key, unknown) && (kinds == nil || key != union.Key) {
			d.errorf(n.at, "%s needs the key %q: %s", s.name, key, lowerFirst(t.Tag.Get("doc")))
		}
	}
	return &laid
}

// choose gives a union the settings of the kind that the object names, and adds their keys to targets.
func (d *decoder) choose(n *Node, v reflect.Value, s slot, targets map[string]target) bool {
	union, kinds := UnionOf(v.Type())
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.Name
	}
	holder, name := v.FieldByIndex(union.Index), targets[union.Key].value
	holder.SetZero()
	if written := n.Get(union.Key); written != nil {
		before := len(*d.problems)
		d.leaf(written, name, slot{fmt.Sprintf("%q", union.Key), reflect.StructTag(fmt.Sprintf("enum:%q", strings.Join(names, ",")))})
		if len(*d.problems) > before {
			return false
		}
	}
	i := slices.Index(names, name.String())
	if i < 0 {
		d.errorf(n.at, "%s needs the key %q; choose from %s", s.name, union.Key, strings.Join(names, ", "))
		return false
	}
	settings := New(reflect.TypeOf(kinds[i].Settings).Elem())
	holder.Set(settings.Addr())
	for key, t := range targetsOf(settings) {
		if _, shared := targets[key]; !shared {
			targets[key] = t
		}
	}
	return true
}

// kindsWith returns the names of the kinds that have the key.
func kindsWith(kinds []Kind, key string) (names []string) {
	for _, kind := range kinds {
		if indexOf(Fields(reflect.TypeOf(kind.Settings).Elem()), key) >= 0 {
			names = append(names, kind.Name)
		}
	}
	return names
}

// misspelt reports whether one of the unknown keys has already been answered with this one.
func misspelt(key string, unknown []string) bool {
	return slices.ContainsFunc(unknown, func(typed string) bool {
		return strings.HasSuffix(diag.Unknown("key", typed, []string{key}), "?")
	})
}

func lowerFirst(sentence string) string {
	sentence = strings.TrimSuffix(sentence, ".")
	if len(sentence) < 2 || sentence[1] >= 'A' && sentence[1] <= 'Z' {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}
