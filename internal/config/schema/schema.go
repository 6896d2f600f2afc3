// Package schema describes settings from their Go types, as package config reads them:
// to editors with [JSON], and to people with [Markdown].
//
// It knows two more tags than config does: include:"true" on a value that may be a file's name
// instead, and patches:"true" on a map whose entries are merge patches of the whole.
package schema

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/config"
)

// draft is the newest one that editors widely implement in full.
const draft = "http://json-schema.org/draft-07/schema#"

// JSON returns the JSON Schema of a struct type. Each value that may be included from another
// file is also under "definitions", by its key, for that file to name.
func JSON(root reflect.Type, title string) ([]byte, error) {
	b := builder{root: root, definitions: map[string]*jsonschema.Schema{}}
	s := b.object(config.New(root))
	s.Schema, s.Title, s.Definitions = draft, title, b.definitions
	s.Extra = map[string]any{"allowComments": true, "allowTrailingCommas": true}
	text, err := json.MarshalIndent(s, "", " ")
	return append(text, '\n'), err
}

type builder struct {
	root        reflect.Type
	definitions map[string]*jsonschema.Schema
	partial     bool // the value is laid over another, so no key is required
	nullable    bool // and null may remove any key
	patch       bool // and the other is the whole, which has no defaults to show
}

// value describes a setting whose default is v.
func (b builder) value(v reflect.Value, tag reflect.StructTag) *jsonschema.Schema {
	if s := leaf(v.Type(), tag); s != nil {
		return s
	}
	switch v.Kind() {
	case reflect.Pointer:
		return b.value(pointee(v), tag)
	case reflect.Struct:
		return b.orShort(v, b.object(v))
	case reflect.Map:
		entry := b
		if config.Extensible(v.Type().Elem()) {
			entry.partial, entry.nullable = true, true
		}
		return &jsonschema.Schema{Type: "object", AdditionalProperties: b.orNull(entry.value(config.New(v.Type().Elem()), tag))}
	}
	b.partial, b.nullable, b.patch = false, false, false // a patch replaces a list whole
	s := &jsonschema.Schema{Type: "array", Items: b.value(config.New(v.Type().Elem()), tag)}
	if v.Kind() == reflect.Array {
		s.MinItems, s.MaxItems = new(v.Len()), new(v.Len())
	}
	return s
}

func (b builder) object(v reflect.Value) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	b.addKeys(s, v)
	union, kinds := config.UnionOf(v.Type())
	if kinds == nil {
		s.AdditionalProperties = nothing()
		return s
	}
	usual := defaultKind(v, union.Key)
	if usual == "" && !b.partial && !slices.Contains(s.Required, union.Key) {
		s.Required = append(s.Required, union.Key)
	}
	key, docs := s.Properties[union.Key], []string{}
	key.Enum, key.AnyOf = nil, nil
	for _, kind := range kinds {
		key.Enum, docs = append(key.Enum, kind.Name), append(docs, kind.Doc)
		s.AllOf = append(s.AllOf, b.kind(s, union.Key, kind, kind.Name == usual && !b.partial))
	}
	key.Extra = map[string]any{"enumDescriptions": docs}
	return s
}

// kind allows the shared keys and the kind's own, when the object is of that kind.
func (b builder) kind(shared *jsonschema.Schema, key string, kind config.Kind, implied bool) *jsonschema.Schema {
	is := &jsonschema.Schema{Properties: map[string]*jsonschema.Schema{key: {Const: new(any(kind.Name))}}}
	if !implied {
		is.Required = []string{key}
	}
	then := &jsonschema.Schema{Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: nothing()}
	b.addKeys(then, settingsOf(kind))
	for _, name := range shared.PropertyOrder {
		then.Properties[name] = &jsonschema.Schema{}
	}
	return &jsonschema.Schema{If: is, Then: then}
}

func (b builder) addKeys(s *jsonschema.Schema, v reflect.Value) {
	for _, f := range config.Fields(v.Type()) {
		if f.Is("patches") && b.patch {
			continue
		}
		s.Properties[f.Key] = b.key(f, v.FieldByIndex(f.Index))
		s.PropertyOrder = append(s.PropertyOrder, f.Key)
		if f.Is("required") && !b.partial {
			s.Required = append(s.Required, f.Key)
		}
	}
}

func (b builder) key(f config.Field, v reflect.Value) (s *jsonschema.Schema) {
	switch {
	case f.Is("patches"):
		b.partial, b.nullable, b.patch = true, true, true
		return &jsonschema.Schema{Type: "object", Description: f.Tag.Get("doc"), AdditionalProperties: b.object(config.New(b.root))}
	case f.Is("include") && !b.patch:
		b.partial = true // entries may be laid over built-in ones
		b.definitions[f.Key] = b.value(v, f.Tag)
		b.definitions[f.Key].Properties = map[string]*jsonschema.Schema{"$schema": {Type: "string"}}
		s = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Ref: "#/definitions/" + f.Key}, {Type: "string"}}}
	case f.Is("include"):
		s = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{b.value(v, f.Tag), {Type: "string"}}}
	default:
		s = b.value(v, f.Tag)
	}
	s = b.orNull(s)
	s.Description = f.Tag.Get("doc")
	if !b.patch {
		s.Default = defaultOf(v, f)
	}
	return s
}

func (b builder) orShort(v reflect.Value, whole *jsonschema.Schema) *jsonschema.Schema {
	for _, f := range config.Fields(v.Type()) {
		if f.Is("short") {
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{whole, b.value(v.FieldByIndex(f.Index), f.Tag)}}
		}
	}
	return whole
}

func (b builder) orNull(s *jsonschema.Schema) *jsonschema.Schema {
	switch {
	case !b.nullable:
	case s.Type != "" && s.Enum == nil && s.AllOf == nil:
		s.Type, s.Types = "", []string{s.Type, "null"}
	default:
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{s, {Type: "null"}}}
	}
	return s
}

func nothing() *jsonschema.Schema { return &jsonschema.Schema{Not: &jsonschema.Schema{}} }
