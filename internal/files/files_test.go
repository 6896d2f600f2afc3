package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"unicode/utf8"

	"github.com/throng-crowd/throng/internal/limit"
)

func TestText(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":                "a é€",
		"with a mark":          "\xef\xbb\xbfa é€",
		"UTF-16":               "\xff\xfea\x00 \x00\xe9\x00\xac\x20",
		"UTF-16, big end":      "\xfe\xff\x00a\x00 \x00\xe9\x20\xac",
		"UTF-16, with no mark": "a\x00 \x00\xe9\x00\xac\x20",
		"UTF-32":               "\xff\xfe\x00\x00a\x00\x00\x00 \x00\x00\x00\xe9\x00\x00\x00\xac\x20\x00\x00",
		"Windows-1252":         "a \xe9\x80",
	} {
		streamed, err := io.ReadAll(TextReader(iotest.OneByteReader(strings.NewReader(saved))))
		if got := string(Text([]byte(saved))); got != "a é€" || string(streamed) != got || err != nil {
			t.Errorf("%s: %q, and streamed %q, %v", name, got, streamed, err)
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

func folderOf(t *testing.T, names ...string) string {
	folder, all := t.TempDir(), fstest.MapFS{}
	for _, name := range names {
		all[name] = &fstest.MapFile{Data: []byte(name)}
	}
	if err := os.CopyFS(folder, all); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	const name = "Cafe\u0301 d'or/town-1.GLB"
	folder := folderOf(t, name)
	for _, typed := range []string{
		name, "Café d'or/town-1.GLB", `CAFÉ D'OR\Town-1.glb`, "Café\u00a0d’or/town–1.glb", "\u202a\"./café d'or/town-1.glb\" ",
		"Café d'or\town-1.glb",
	} {
		if data, err := Disk(filepath.Join(folder, "world.json")).Sibling(typed).Read(); string(data) != name {
			t.Errorf("%q in a file: %v", typed, err)
		}
		t.Chdir(folder)
		if data, err := Find(typed).Read(); string(data) != name {
			t.Errorf("%q on the command line: %v", typed, err)
		}
	}
}

func TestANameIsNotGuessed(t *testing.T) {
	folder := folderOf(t, "world.json.txt", "ab.csv")
	if _, err := Find(filepath.Join(folder, "world.json")).Read(); err == nil || !strings.Contains(err.Error(), `there is a "world.json.txt"`) {
		t.Errorf("with a hidden extension: %v", err)
	}
	if isThere(filepath.Join(folder, "AB.csv")) {
		t.Skip("this file system ignores case")
	}
	os.WriteFile(filepath.Join(folder, "AB.csv"), nil, 0o644)
	if _, err := Find(filepath.Join(folder, "Ab.csv")).Read(); err == nil || !strings.Contains(err.Error(), `"AB.csv" or "ab.csv"`) {
		t.Errorf("with two spellings: %v", err)
	}
}

func TestWhatMayNeverEndIsNotRead(t *testing.T) {
	folder := folderOf(t, "large")
	if _, err := Disk(folder).Read(); !errors.Is(err, ErrNotRegular) {
		t.Errorf("a folder: %v", err)
	}
	large := filepath.Join(folder, "large")
	os.Truncate(large, int64(limit.TableFile.Most())+1)
	if _, err := Disk(large).ReadAtMost(limit.TableFile, "trim it"); err == nil || !strings.HasSuffix(err.Error(), "over the limit of 64 MiB; trim it") {
		t.Errorf("a large file: %v", err)
	}
	if _, err := Drain("input", strings.NewReader(strings.Repeat("a", 999)), limit.Nesting, "trim it"); err == nil {
		t.Error("a long stream was read")
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\xe9"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := io.ReadAll(TextReader(bytes.NewReader(data))); err != nil || !utf8.Valid(text) {
			t.Errorf("got %q, %v, beside %q", text, err, Text(data))
		}
	})
}
