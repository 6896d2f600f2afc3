package world

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/config"
)

// keysUnder lists every key, with the words that it may be. A kind's own keys follow its name in brackets.
func keysUnder(path string, of reflect.Type) (keys []string) {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return keysUnder(path, of.Elem())
	case reflect.Map:
		return keysUnder(path+".*", of.Elem())
	case reflect.Struct:
		for _, f := range config.Fields(of) {
			key := strings.TrimPrefix(path+"."+f.Key, ".")
			keys = append(append(keys, key), keysUnder(key, f.Type)...)
			for word := range strings.FieldsFuncSeq(f.Tag.Get("enum"), func(r rune) bool { return r == ',' }) {
				keys = append(keys, key+"="+word)
			}
		}
		union, kinds := config.UnionOf(of)
		for _, kind := range kinds {
			keys = append(keys, path+"."+union.Key+"="+kind.Name)
			keys = append(keys, keysUnder(path+"("+kind.Name+")", reflect.TypeOf(kind.Settings))...)
		}
	}
	return keys
}

// A world that was written for one release must load in every later one. So the list only ever grows.
func TestNoKeyDisappears(t *testing.T) {
	const list = "testdata/keys.txt"
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	promised, keys := strings.Fields(string(text)), keysUnder("", reflect.TypeFor[Settings]())
	for _, key := range promised {
		if !slices.Contains(keys, key) {
			t.Errorf("%s has gone, and worlds that have it would no longer load; put it back", key)
		}
	}
	for _, key := range keys {
		if !slices.Contains(promised, key) {
			t.Errorf("%s is new, and is for good once released; add it to %s", key, list)
		}
	}
}
