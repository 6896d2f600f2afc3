package schema

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/config"
)

// leaf describes a type that is not made of other settings, and is nil for the others.
func leaf(t reflect.Type, tag reflect.StructTag) *jsonschema.Schema {
	v := reflect.New(t)
	s := &jsonschema.Schema{}
	switch own := v.Interface().(type) {
	case interface{ JSONSchema() *jsonschema.Schema }:
		return own.JSONSchema()
	case *config.Raw, *any:
		return s
	case *config.File, json.Unmarshaler, encoding.TextUnmarshaler:
		s.Type = "string"
		return s
	}
	switch v = v.Elem(); {
	case v.Kind() == reflect.Bool:
		s.Type = "boolean"
	case v.Kind() == reflect.String:
		s.Type = "string"
		if enum := tag.Get("enum"); enum != "" {
			for word := range strings.SplitSeq(enum, ",") {
				s.Enum = append(s.Enum, word)
			}
		}
	case v.CanFloat() || v.CanInt() || v.CanUint():
		if s.Type = "integer"; v.CanFloat() {
			s.Type = "number"
		}
		r := config.RangeOf(tag)
		s.Minimum, s.ExclusiveMinimum, s.Maximum = r.Min, r.Above, r.Max
	default:
		return nil
	}
	return s
}

// defaultOf returns a default as JSON. It is nil if the keys inside give their own, or if there is
// none: the value is required, or is a zero that stands for "left out".
func defaultOf(v reflect.Value, f config.Field) json.RawMessage {
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		v = v.Elem()
	}
	plain := v.Kind() == reflect.Bool || v.CanFloat() || v.CanInt() || v.CanUint()
	r := config.RangeOf(f.Tag)
	zeroAllowed := plain && (r.Min == nil || *r.Min <= 0) && (r.Above == nil || *r.Above < 0)
	if f.Is("required") || v.IsZero() && !zeroAllowed || v.Kind() == reflect.Struct && leaf(v.Type(), "") == nil {
		return nil
	}
	text, err := json.Marshal(written(v))
	if err != nil {
		return nil
	}
	return text
}

// written returns the value as a user would write it, without the keys that are zero.
func written(v reflect.Value) any {
	if leaf(v.Type(), "") != nil {
		return v.Interface()
	}
	switch v.Kind() {
	case reflect.Pointer:
		return written(pointee(v))
	case reflect.Struct:
		object := map[string]any{}
		for _, f := range config.Fields(v.Type()) {
			if part := v.FieldByIndex(f.Index); !part.IsZero() {
				object[f.Key] = written(part)
			}
		}
		return object
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = written(v.Index(i))
		}
		return list
	}
	return v.Interface()
}

// pointee returns what v points at, or the defaults of that type.
func pointee(v reflect.Value) reflect.Value {
	if v.IsNil() {
		return config.New(v.Type().Elem())
	}
	return v.Elem()
}

func settingsOf(kind config.Kind) reflect.Value {
	return config.New(reflect.TypeOf(kind.Settings).Elem())
}

// defaultKind returns the kind that a union has when its key is left out, if any.
func defaultKind(union reflect.Value, key string) string {
	for _, f := range config.Fields(union.Type()) {
		if f.Key == key {
			return union.FieldByIndex(f.Index).String()
		}
	}
	return ""
}
