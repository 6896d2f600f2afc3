package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAReleaseReplacesTheLastAndUnpacksIntoOneFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	source := fstest.MapFS{"docs/a.md": {Data: []byte("page")}, "docs/baked/w.bake": {}, "docs/.a.md.swp": {}, "docs/a_test.go": {}}
	files := append([]file{{"throng", 0o755, []byte("program")}}, must(collect(source, []string{"docs"}))...)
	when := time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)
	for _, name := range []string{"old", "new"} {
		if err := publish(".", []*archive{{name, false, when, files}, {name, true, when, files}}); err != nil {
			t.Fatal(err)
		}
	}
	tarred, zipped := must(os.ReadFile("new.tar.gz")), must(os.ReadFile("new.zip"))
	want := fmt.Sprintf("%x  new.tar.gz\n%x  new.zip\n", sha256.Sum256(tarred), sha256.Sum256(zipped))
	if got, left := string(must(os.ReadFile(sumsFile))), must(os.ReadDir(".")); got != want || len(left) != 3 {
		t.Errorf("left %v, with the sums\n%s", left, got)
	}

	describe := func(name string, info fs.FileInfo) string {
		return fmt.Sprintln(name, info.Mode(), info.Size(), info.ModTime().Equal(when))
	}
	var inTar, inZip string
	entries := tar.NewReader(must(gzip.NewReader(bytes.NewReader(tarred))))
	for header, err := entries.Next(); err == nil; header, err = entries.Next() {
		inTar += describe(header.Name, header.FileInfo())
	}
	for _, f := range must(zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))).File {
		inZip += describe(f.Name, f.FileInfo())
	}
	if want := "new/throng -rwxr-xr-x 7 true\nnew/docs/a.md -rw-r--r-- 4 true\n"; inTar != want || inZip != want {
		t.Errorf("the tar holds\n%sand the zip\n%s", inTar, inZip)
	}
}

func TestEveryModuleInThrongHasItsNotice(t *testing.T) {
	text := string(must(target{pkg: "../../cmd/throng", name: "throng", system: "linux", processor: "amd64"}.notices()))
	for _, want := range []string{"The Go Authors", "github.com/gorilla/websocket v", "--- NOTICE", "--- LICENSE-SIL", "The FreeType Project", "Bigelow"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if err := addNotice(new(bytes.Buffer), "example.com/m", "v1", fstest.MapFS{"testdata/LICENSE": {}, "license.go": {}}); err == nil {
		t.Error("a module with no licence was let in")
	}
}
