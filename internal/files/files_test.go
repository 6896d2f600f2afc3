package files

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestText(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":                "a é€",
		"with a mark":          "\xef\xbb\xbfa é€",
		"UTF-16":               "\xff\xfea\x00 \x00\xe9\x00\xac\x20",
		"UTF-16, big end":      "\xfe\xff\x00a\x00 \x00\xe9\x20\xac",
		"UTF-16, with no mark": "a\x00 \x00\xe9\x00\xac\x20",
		"Windows-1252":         "a \xe9\x80",
	} {
		if got := string(Text([]byte(saved))); got != "a é€" {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestASiblingStaysInItsBundle(t *testing.T) {
	bundle := fstest.MapFS{"town/models/a.glb": {Data: []byte("a")}}
	ref := Bundled(bundle, "town/world.json").Sibling(`.\models\a.glb`)
	if data, err := ref.Read(); string(data) != "a" {
		t.Errorf("%q, %v", data, err)
	}
	if _, onDisk := ref.OnDisk(); onDisk {
		t.Error("it is said to be on disk")
	}
}

func TestAMissingFileIsNamed(t *testing.T) {
	folder := t.TempDir()
	ref := Disk(filepath.Join(folder, "world.json")).Sibling(`sub\Level.GLB`)
	_, err := ref.Read()
	if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), filepath.Join(folder, "sub", "Level.GLB")) || ref.Ext() != ".glb" {
		t.Errorf("%v, %s", err, ref.Ext())
	}
}
