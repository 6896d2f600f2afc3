package config

import (
	"reflect"
	"slices"
)

// shortKey returns the key that a value stands for when it is given in place of an object of the type.
func shortKey(t reflect.Type) (key string, ok bool) {
	fields := Fields(t)
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Is("short") }); i >= 0 {
		return fields[i].Key, true
	}
	return "", false
}

// KeepShort readies a patch for [Merge] or [Edit] over settings of the type. Where it lays an object
// over a short form, such as {"sd": 0} over a speed of 2, the object gains the value that it would replace.
func KeepShort(base, patch *Node, t reflect.Type) *Node {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if base == nil || base.kind == kindNull || !patch.IsObject() {
		return patch
	}
	if !base.IsObject() && t.Kind() == reflect.Struct {
		if key, ok := shortKey(t); ok && patch.Get(key) == nil {
			return patch.With(key, base)
		}
	}
	kept := *patch
	kept.members = slices.Clone(patch.members)
	for i, m := range patch.members {
		if inner, ok := typeUnder(t, m.key); ok && m.value.IsObject() {
			kept.members[i].value = KeepShort(base.Get(m.key), m.value, inner)
		}
	}
	return &kept
}

// typeUnder returns the type of a key's value in a map, a struct, or the first of its kinds that has the key.
func typeUnder(t reflect.Type, key string) (reflect.Type, bool) {
	switch t.Kind() {
	case reflect.Map:
		return t.Elem(), true
	case reflect.Struct:
		fields := Fields(t)
		_, kinds := UnionOf(t)
		for _, kind := range kinds {
			fields = append(fields, Fields(reflect.TypeOf(kind.Settings).Elem())...)
		}
		if i := indexOf(fields, key); i >= 0 {
			return fields[i].Type, true
		}
	}
	return nil, false
}
