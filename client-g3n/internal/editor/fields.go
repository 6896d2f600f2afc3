package editor

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/world"
)

// pages group the world's keys that a bake depends on. Their fields come from
// the settings' own tags, so a new setting needs nothing here.
var pages = []struct {
	name string
	keys []string
}{{"Points", []string{"start", "spawn_points"}}, {"Navmesh", []string{"navmesh"}}, {"Light", []string{"light"}}}

// keyPath is the keys that lead to a value in a world file.
type keyPath string

// separator is in no name that a designer can type.
const separator = "\x00"

func path(keys ...string) keyPath { return keyPath(strings.Join(keys, separator)) }

func (p keyPath) keys() []string { return strings.Split(string(p), separator) }

// within reports whether the path leads through another.
func (p keyPath) within(outer keyPath) bool {
	return strings.HasPrefix(string(p), string(outer)+separator)
}

// role is what a field is for.
type role uint8

const (
	setting role = iota
	adder        // heads a collection, such as the lamps
	remover      // heads one of its entries
)

// field is one row of the settings.
type field struct {
	path    keyPath
	role    role
	depth   int // 1 for an entry of a collection, and 2 for its settings
	doc     string
	choices []string
	typ     reflect.Type
	saved   string // as the world's files have it, in JSON; [cleared] if they leave it to the bake
}

// fieldsOf returns a page's fields, with those of the added entries, which the settings do not have yet.
func fieldsOf(settings *world.Settings, page int, added []keyPath) []field {
	w, root := walk{added: added}, reflect.ValueOf(settings).Elem()
	for _, f := range config.Fields(root.Type()) {
		if slices.Contains(pages[page].keys, f.Key) {
			w.value([]string{f.Key}, f.Tag, f.Type, root.FieldByIndex(f.Index))
		}
	}
	return w.fields
}

type walk struct {
	added  []keyPath
	fields []field
}

// value takes one of a type, which is not valid if the world leaves it out.
func (w *walk) value(keys []string, tag reflect.StructTag, t reflect.Type, v reflect.Value) {
	if t.Kind() == reflect.Pointer {
		t, v = t.Elem(), reflect.Indirect(v)
	}
	switch {
	case t.Kind() == reflect.Map:
		w.collection(keys, tag, t, v)
	case t.Kind() == reflect.Struct && len(config.Fields(t)) > 0:
		for _, f := range config.Fields(t) {
			var part reflect.Value
			if v.IsValid() {
				part = v.FieldByIndex(f.Index)
			}
			w.value(append(keys, f.Key), f.Tag, f.Type, part)
		}
	default:
		w.fields = append(w.fields, newField(path(keys...), tag, t, v))
	}
}

func (w *walk) collection(keys []string, tag reflect.StructTag, t reflect.Type, v reflect.Value) {
	w.fields = append(w.fields, field{path: path(keys...), role: adder, doc: tag.Get("doc") + " Type a name to add one."})
	entry := func(name, saved string, v reflect.Value) {
		own := append(slices.Clip(keys), name)
		w.fields = append(w.fields, field{path: path(own...), role: remover, depth: 1, saved: saved, doc: "Click to remove this entry, or to have it back."})
		first := len(w.fields)
		w.value(own, tag, t.Elem(), v)
		for i := range w.fields[first:] {
			w.fields[first+i].depth = 2
		}
	}
	for _, name := range names(v) {
		entry(name, "{}", v.MapIndex(reflect.ValueOf(name)))
	}
	for _, p := range w.added {
		if name, ok := strings.CutPrefix(string(p), string(path(keys...))+separator); ok {
			entry(name, cleared, reflect.Value{})
		}
	}
}

// names returns a map's keys in order.
func names(v reflect.Value) (names []string) {
	if v.IsValid() {
		for _, key := range v.MapKeys() {
			names = append(names, key.String())
		}
	}
	slices.Sort(names)
	return names
}

func newField(p keyPath, tag reflect.StructTag, t reflect.Type, v reflect.Value) field {
	f := field{path: p, doc: tag.Get("doc"), typ: t, saved: cleared}
	if choices := tag.Get("enum"); choices != "" {
		f.choices = strings.Split(choices, ",")
	}
	if v.IsValid() && string(encode(v)) != `""` {
		f.saved = string(encode(v))
	}
	return f
}

func encode(v reflect.Value) []byte {
	if c, ok := v.Interface().(lighting.Color); ok {
		if hex, exact := hexOf(c); exact {
			return hex
		}
	}
	text, _ := json.Marshal(v.Interface()) // it was read from JSON
	return text
}

// hexOf returns a colour as "#rrggbb" in JSON, and whether that reads back the same.
func hexOf(c lighting.Color) (text []byte, exact bool) {
	srgb := func(linear float32) uint8 {
		x := float64(min(linear, 1))
		if x > 0.0031308 {
			return uint8(255*(1.055*math.Pow(x, 1/2.4)-0.055) + 0.5)
		}
		return uint8(255*12.92*x + 0.5)
	}
	text = fmt.Appendf(nil, `"#%02x%02x%02x"`, srgb(c[0]), srgb(c[1]), srgb(c[2]))
	var back lighting.Color
	return text, back.UnmarshalJSON(text) == nil && back == c
}

// name returns the field's keys within its page.
func (f *field) name() string {
	keys := f.path.keys()
	return strings.Join(keys[min(1, len(keys)-1):], ".")
}

// label is the name, indented in place of the keys of the collection and the entry that it is in.
func (f *field) label() string {
	if f.depth == 0 {
		return f.name()
	}
	keys := f.path.keys()
	return strings.Repeat("   ", f.depth) + keys[len(keys)-1]
}
