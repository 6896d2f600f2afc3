package world

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
)

// lay applies a merge patch to a world.
func lay(root, patch *config.Node) *config.Node { return config.Merge(root, keepShort(root, patch)) }

func keepShort(root, patch *config.Node) *config.Node {
	return config.KeepShort(root, patch, reflect.TypeFor[Settings]())
}

// includable lists the keys whose value may be the name of a file that holds it.
func includable() (keys []string) {
	for _, f := range config.Fields(reflect.TypeFor[Settings]()) {
		if f.Is("include") {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// inline replaces the name of each included file with its contents.
func (l *loader) inline(root *config.Node) *config.Node {
	for _, key := range includable() {
		value := root.Get(key)
		if value == nil || value.IsObject() {
			continue
		}
		var included *config.Node
		if name, ok := value.Text(); ok && name != "" {
			included = l.include(key, value, value.File().Sibling(name))
		} else {
			l.errorf(value.Place(), `%q must be an object of named entries, {"name": {…}}, or the name of a file that holds one`, key)
		}
		l.partial = l.partial || included == nil
		root = root.With(key, included)
	}
	return root
}

func (l *loader) include(key string, name *config.Node, file files.Ref) *config.Node {
	entries, err := l.read(file)
	switch _, isSyntax := errors.AsType[*diag.Problem](err); {
	case isSyntax:
		l.problems = append(l.problems, Problems(err)...)
	case err != nil:
		l.errorf(name.Place(), "%v", err)
	case !entries.IsObject():
		l.errorf(entries.Place(), `a file of %q is an object of named entries, {"name": {…}}`, key)
	case isWrapped(entries.With("$schema", nil), key):
		l.errorf(entries.Place(), `an included file holds the entries themselves; remove the outer "%s": { }`, key)
	default:
		return entries.With("$schema", nil)
	}
	return nil
}

func isWrapped(entries *config.Node, key string) bool {
	return slices.Equal(entries.Keys(), []string{key})
}

// variant returns the patch of that name, and checks the form of all of them.
func (l *loader) variant(root *config.Node, name string) *config.Node {
	variants := root.Get("variants")
	if err := limit.Variants.Check(float64(len(variants.Keys())), "split them among several world files"); err != nil {
		l.errorf(variants.Place(), "%v", err)
		l.partial = true
		return nil
	}
	folders := map[string]string{Base: Base}
	for _, key := range variants.Keys() {
		folder := files.Fold(key)
		twin := cmp.Or(folders[folder], key)
		folders[folder] = twin
		switch patch := variants.Get(key); {
		case key == Base || key == "all":
			l.errorf(patch.Place(), "--variant %s has a meaning of its own; give this variant another name", key)
		case twin != key:
			l.errorf(patch.Place(), "the variants %q and %q are spelled so alike that their runs could share a folder on macOS and Windows; give this one another name", twin, key)
		case !patch.IsObject():
			l.errorf(patch.Place(), `a variant is an object of the settings that differ, such as {"seed": 2}`)
		case patch.Get("variants") != nil:
			l.errorf(patch.Get("variants").Place(), `a variant cannot have variants; move them to the world's "variants"`)
		}
	}
	patch := variants.Get(name)
	if name != "" && patch == nil {
		l.errorf(root.File().Place(), "%s", diag.Unknown("variant", name, append(variants.Keys(), Base)))
	}
	if name == "" || !patch.IsObject() {
		return nil
	}
	return patch.With("variants", nil)
}

// patch parses [Options.Patch]. The files that it names lie beside the world file.
func (l *loader) patch(file files.Ref, text []byte) *config.Node {
	if len(text) == 0 {
		return nil
	}
	patch, err := config.Parse(file.Sibling("(unsaved changes)"), text)
	if err == nil && !patch.IsObject() {
		err = diag.Errorf(patch.Place(), "a patch is an object, in { }")
	}
	if err != nil {
		l.problems = append(l.problems, Problems(err)...)
		return nil
	}
	return patch
}
