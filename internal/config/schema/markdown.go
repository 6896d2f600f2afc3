package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/internal/config"
)

// Markdown returns a table of keys for a struct type, then one under a heading for each object within.
func Markdown(root reflect.Type) []byte {
	p := page{anchors: map[string]string{}}
	p.write(section{defaults: config.New(root)})
	return []byte(p.String())
}

type page struct {
	strings.Builder
	anchors map[string]string // of the section on each type, with each set of defaults
}

// section is one object's keys.
type section struct {
	path, title, doc string
	defaults         reflect.Value
}

func (p *page) write(s section) {
	if s.title != "" {
		level := "##"
		if strings.ContainsAny(strings.TrimSuffix(s.title, ".NAME"), ". ") {
			level = "###"
		}
		fmt.Fprintf(p, "\n%s %s\n\n%s\n", level, s.title, s.doc)
	}
	var within []section
	union, kinds := config.UnionOf(s.defaults.Type())
	for i, f := range config.Fields(s.defaults.Type()) {
		if i == 0 {
			p.WriteString("\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n")
		}
		v := s.defaults.FieldByIndex(f.Index)
		var value string
		if kinds != nil && f.Key == union.Key {
			value = p.kinds(s.path, f.Key, kinds, &within)
		} else {
			value = p.value(v, f, strings.TrimPrefix(s.path+"."+f.Key, "."), &within)
		}
		if f.Is("include") {
			value += ", or a file name"
		}
		fmt.Fprintf(p, "| `%s` | %s | %s | %s |\n", f.Key, value, cell(defaultText(v, f)), cell(f.Tag.Get("doc")))
	}
	for _, inner := range within {
		p.write(inner)
	}
}

func (p *page) kinds(path, key string, kinds []config.Kind, within *[]section) string {
	links := make([]string, len(kinds))
	for i, kind := range kinds {
		title := key + ": " + kind.Name
		*within = append(*within, section{fmt.Sprintf("%s(%s)", path, kind.Name), title, kind.Doc, settingsOf(kind)})
		links[i] = fmt.Sprintf("[`%s`](#%s)", kind.Name, anchor(title))
	}
	return strings.Join(links, ", ")
}

// value words what a key takes, and queues a section for each object that has none yet.
func (p *page) value(v reflect.Value, f config.Field, path string, within *[]section) string {
	if f.Is("patches") {
		return "by name: merge patch"
	}
	if s := leaf(v.Type(), f.Tag); s != nil {
		return leafText(s, config.RangeOf(f.Tag))
	}
	switch v.Kind() {
	case reflect.Pointer:
		return p.value(pointee(v), f, path, within)
	case reflect.Map:
		return "by name: " + p.value(config.New(v.Type().Elem()), f, path+".NAME", within)
	case reflect.Slice:
		return "list of " + p.value(config.New(v.Type().Elem()), f, path+"[]", within)
	case reflect.Array:
		return fmt.Sprintf("list of %d: %s", v.Len(), p.value(config.New(v.Type().Elem()), f, path+"[]", within))
	}
	identity, short := v.Type().String(), ""
	for _, inner := range config.Fields(v.Type()) {
		identity += string(defaultOf(v.FieldByIndex(inner.Index), inner))
		if inner.Is("short") {
			short = fmt.Sprintf(", or just its `%s`", inner.Key)
		}
	}
	if _, ok := p.anchors[identity]; !ok {
		p.anchors[identity] = anchor(path)
		*within = append(*within, section{path, path, f.Tag.Get("doc"), v})
	}
	return fmt.Sprintf("[object](#%s)%s", p.anchors[identity], short)
}

func leafText(s *jsonschema.Schema, r config.Range) string {
	var choices []string
	for _, word := range s.Enum {
		choices = append(choices, fmt.Sprintf("`%v`", word))
	}
	if choices != nil {
		return strings.Join(choices, ", ")
	}
	words := map[string]string{"string": "text", "integer": "whole number", "boolean": "true or false", "array": "list"}
	for _, name := range append([]string{s.Type}, s.Types...) {
		if name != "" {
			choices = append(choices, cmp.Or(words[name], name))
		}
	}
	for _, one := range append(s.AnyOf, s.OneOf...) {
		choices = append(choices, leafText(one, config.Range{}))
	}
	return strings.TrimSuffix(cmp.Or(s.Title, strings.Join(choices, " or "), "any")+", "+r.String(), ", ")
}

func defaultText(v reflect.Value, f config.Field) string {
	if f.Is("required") {
		return "required"
	}
	if text := defaultOf(v, f); text != nil {
		return "`" + strings.NewReplacer(`,"`, `, "`, `":`, `": `).Replace(string(text)) + "`"
	}
	return ""
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

var notInAnchors = regexp.MustCompile(`[^\w -]`)

// anchor returns the fragment that GitHub gives a heading.
func anchor(title string) string {
	return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
}
