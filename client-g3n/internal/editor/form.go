package editor

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/world"
)

// cleared is the value that removes a key from a world's file.
const cleared = "null"

// changes are values in JSON, to lay over a world's files.
type changes map[keyPath]string

// patch returns the changes as a JSON merge patch, or nil if there are none.
func (c changes) patch() []byte {
	if len(c) == 0 {
		return nil
	}
	root := map[string]any{}
	for p, value := range c {
		object, keys := root, p.keys()
		for _, key := range keys[:len(keys)-1] {
			if object[key] == nil {
				object[key] = map[string]any{}
			}
			object = object[key].(map[string]any)
		}
		object[keys[len(keys)-1]] = json.RawMessage(value)
	}
	text, _ := json.Marshal(root) // every value is JSON already
	return text
}

// form is the settings as the files have them, and what has been typed over them.
type form struct {
	world   *world.World // nil until it has been read
	pages   [][]field
	added   []keyPath // entries of collections that the files do not have
	changes changes   // not saved
	running changes   // those with which the world was last baked
	copied  changes   // those that were last saved to a new world
	light   string    // the quality that the command line forces
}

// load takes up the files as they now are. Changes stay, unless the files have caught up with them or lost their entry.
func (f *form) load(w *world.World) {
	f.world = w
	added := f.added
	f.layOut(nil)
	f.layOut(slices.DeleteFunc(added, func(p keyPath) bool { return f.field(p) != nil }))
	for p, value := range f.changes {
		if field := f.field(p); field == nil || field.saved == value {
			delete(f.changes, p)
		}
	}
}

func (f *form) layOut(added []keyPath) {
	f.pages, f.added = nil, added
	for page := range pages {
		f.pages = append(f.pages, fieldsOf(&f.world.Settings, page, added))
	}
}

// accept takes what was typed in a field.
func (f *form) accept(field *field, typed string) error {
	if field.role == adder {
		return f.add(field.path, strings.TrimSpace(typed))
	}
	value, err := field.read(typed)
	if err == nil {
		f.set(field.path, value)
	}
	return err
}

// add gives a collection the rows of a new entry, which comes to be once one of them is set.
func (f *form) add(collection keyPath, name string) error {
	switch p := path(string(collection), name); {
	case name == "":
	case f.field(p) != nil:
		return fmt.Errorf("there is one called %q already; choose another name", name)
	default:
		f.layOut(append(f.added, p))
	}
	return nil
}

// toggle removes an entry, or has it back.
func (f *form) toggle(entry *field) {
	maps.DeleteFunc(f.changes, func(p keyPath, _ string) bool { return p.within(entry.path) })
	if i := slices.Index(f.added, entry.path); i >= 0 {
		f.layOut(slices.Delete(f.added, i, i+1))
	} else if f.changes[entry.path] == cleared {
		f.set(entry.path, entry.saved)
	} else {
		f.set(entry.path, cleared)
	}
}

func (f *form) field(p keyPath) *field {
	for _, page := range f.pages {
		if i := slices.IndexFunc(page, func(f field) bool { return f.path == p }); i >= 0 {
			return &page[i]
		}
	}
	return nil
}

// value returns a field's JSON, changed or not.
func (f *form) value(field *field) (value string, changed bool) {
	if value, changed = f.changes[field.path]; changed {
		return value, true
	}
	return field.saved, false
}

func (f *form) set(p keyPath, value string) {
	if f.changes == nil {
		f.changes = changes{}
	}
	maps.DeleteFunc(f.changes, func(removed keyPath, _ string) bool { return p.within(removed) })
	if f.changes[p] = value; f.field(p) == nil || f.field(p).saved == value {
		delete(f.changes, p)
	}
}

// locked returns why a field cannot be changed, or nothing.
func (f *form) locked(field *field) string {
	if f.light != "" && field.path == path("light", "quality") {
		return fmt.Sprintf("--light %s holds the quality. Start without it to change this.", f.light)
	}
	return ""
}

// destination says where a save goes.
func (f *form) destination() string {
	switch w := f.world; {
	case w.Bare():
		return "A bare level has no world file. Save makes a world round it, in a new folder."
	case w.Savable() != nil:
		return fmt.Sprintf("The %s is bundled and cannot be changed. Save makes a copy of it, in a new folder.", w.Name)
	case w.Variant != "":
		return fmt.Sprintf("Saves to %s; what the variant %q sets is saved there.", w.File, w.Variant)
	default:
		return fmt.Sprintf("Saves to %s.", w.File)
	}
}
