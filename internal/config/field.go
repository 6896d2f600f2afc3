package config

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Kind is one choice of a union: an object whose keys depend on one of them, such as "kind" or "do".
type Kind struct {
	Name     string
	Doc      string
	Settings any // a pointer to a struct, of which only the type is used
}

// A Union is a struct with a field tagged `union:"KEY"`. The decoder sets that field to new
// settings of the kind that KEY names, filled from the same object as the struct's own keys.
type Union interface{ Kinds() []Kind }

// Field is a struct's field that has a key.
type Field struct {
	Key string
	reflect.StructField
}

// Is reports whether a tag such as "required" is set.
func (f Field) Is(tag string) bool { return f.Tag.Get(tag) == "true" }

var fieldsByType sync.Map

// Fields returns the keys of a struct type, those of embedded structs among them. The caller must not change them.
func Fields(t reflect.Type) []Field {
	if fields, known := fieldsByType.Load(t); known {
		return fields.([]Field)
	}
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && key != "" && key != "-" {
			fields = append(fields, Field{key, f})
		}
	}
	fields = slices.Clip(fields)
	fieldsByType.Store(t, fields)
	return fields
}

// UnionOf returns the field of a struct type that holds a kind's settings, with the
// key that chooses the kind, and the kinds. There are none if the type is not a [Union].
func UnionOf(t reflect.Type) (Field, []Kind) {
	if union, ok := reflect.New(t).Interface().(Union); ok {
		for _, f := range reflect.VisibleFields(t) {
			if key := f.Tag.Get("union"); key != "" {
				return Field{key, f}, union.Kinds()
			}
		}
	}
	return Field{}, nil
}

// Extensible reports whether entries of the type may extend each other.
func Extensible(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && indexOf(Fields(t), extendsKey) >= 0
}

func indexOf(fields []Field, key string) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.Key == key })
}

// Defaults returns the settings that an empty object gives.
func Defaults[T any]() T { return New(reflect.TypeFor[T]()).Interface().(T) }

// New is [Defaults] for a type that is known only at run time. The value can be set.
func New(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	setDefaults(v)
	return v
}

// setDefaults works from the inside out, so that a struct can override the defaults of its parts.
// A part that such a method leaves zero, by assigning the whole struct, gets its own defaults back.
func setDefaults(v reflect.Value) {
	parts := func() {
		if v.Kind() != reflect.Struct {
			return
		}
		for i := range v.NumField() {
			if part := v.Field(i); part.CanSet() && part.Kind() == reflect.Struct && part.IsZero() {
				setDefaults(part)
			}
		}
	}
	parts()
	if settings, ok := v.Addr().Interface().(interface{ SetDefaults() }); ok {
		settings.SetDefaults()
		parts()
	}
}
