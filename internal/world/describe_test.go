package world

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
)

var update = flag.Bool("update", false, "rewrite the schema and the reference page under docs/")

func TestPublishedDescriptionsAreCurrent(t *testing.T) {
	for name, want := range map[string][]byte{"docs/" + SchemaName: Schema(), "docs/reference.md": Reference()} {
		if *update {
			if err := atomicfile.WriteBytes("../../"+name, want); err != nil {
				t.Fatal(err)
			}
		}
		got, _ := os.ReadFile("../../" + name)
		if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
			t.Errorf("%s is stale; run: go generate ./internal/world", name)
		}
	}
}

func TestTheManualsExampleIsAWorld(t *testing.T) {
	page, _ := os.ReadFile("../../docs/worlds.md")
	_, example, _ := bytes.Cut(page, []byte("```jsonc"))
	example, _, _ = bytes.Cut(example, []byte("```"))
	if w, err := Parse(files.Disk(FileName), example, Options{Variant: "race"}); err != nil || len(w.Warnings) > 0 {
		t.Errorf("got %v, %v", w, err)
	}
}

func TestEveryKeyIsExplained(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch of.Kind() {
		case reflect.Pointer, reflect.Map, reflect.Slice, reflect.Array:
			visit(of.Elem())
		case reflect.Struct:
			if seen[of] {
				return
			}
			seen[of] = true
			for _, f := range config.Fields(of) {
				if f.Tag.Get("doc") == "" {
					t.Errorf("%s.%s has no doc tag", of, f.Name)
				}
				visit(f.Type)
			}
			_, kinds := config.UnionOf(of)
			for _, kind := range kinds {
				visit(reflect.TypeOf(kind.Settings))
			}
		}
	}
	visit(reflect.TypeFor[Settings]())
}

// validator returns a check of a file's text against the schema, as an editor would make it.
func validator(t *testing.T) func(key string, text []byte) error {
	var s jsonschema.Schema
	if err := json.Unmarshal(Schema(), &s); err != nil {
		t.Fatal(err)
	}
	resolved, err := s.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	if err != nil {
		t.Fatal(err)
	}
	return func(key string, text []byte) error {
		var value any
		if err := json.Unmarshal(mustParse(files.Disk(key), text).JSON(), &value); err != nil {
			t.Fatal(err)
		}
		if key != "" {
			value = map[string]any{"scene": map[string]any{"file": "level.obj"}, key: value}
		}
		return resolved.Validate(value)
	}
}

func TestTheSchemaAcceptsTheWorldsThatWeShip(t *testing.T) {
	validate := validator(t)
	worlds := []map[string][]byte{folderOf(starter, "starter")}
	for _, name := range Bundled() {
		worlds = append(worlds, folderOf(assets.Worlds, name))
	}
	for _, contents := range worlds {
		linkSchema(contents)
		if err := validate("", contents[FileName]); err != nil {
			t.Error(err)
		}
		for _, key := range includable() {
			if name, ok := mustParse(files.Disk(FileName), contents[FileName]).Get(key).Text(); ok {
				if err := validate(key, contents[name]); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
}

func TestTheSchemaAndTheLoaderAgree(t *testing.T) {
	validate := validator(t)
	for keys, good := range map[string]bool{
		`"clock": "10:30", "start": [1, 2, 3]`:                                   true,
		`"npcs": {"a": {"extends": "adult", "speed": {"mean": 1}}}`:              true,
		`"variants": {"v": {"npcs": {"adult": null}, "navmesh": {"cell": 0.1}}}`: true,
		`"behaviors": {"b": {"states": {"s": {"do": "idle", "for": [1, 2]}}}}`:   true,
		`"behaviors": {"b": {"states": {"s": {"do": "idel"}}}}`:                  false,
		`"behaviors": {"b": {"states": {"s": {"do": "idle", "place": "x"}}}}`:    false,
		`"npcs": {"a": {"extends": "child", "radius": null}}`:                    true,
		`"navmesh": {"radius": null}`:                                            false,
		`"navmesh": {"radius": 0}`:                                               false,
		`"navmesh": {"radios": 1}`:                                               false,
		`"start": [1, 2]`:                                                        false,
		`"clock": {"start": "ten"}`:                                              false,
		`"npcs": {"a": {"max": 1.5}}`:                                            false,
		`"movement": {"model": "teleport"}`:                                      false,
		`"populations": {"p": {"kind": "ambiant"}}`:                              false,
	} {
		text := []byte(with(keys))
		_, loader := Parse(files.Disk(FileName), text, Options{})
		if schema := validate("", text); (schema == nil) != good || (loader == nil) != good {
			t.Errorf("%s: the schema says %v, and the loader %v", keys, schema, loader)
		}
	}
}
