// Package layers holds the test of which package may import which.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/throng-crowd/throng/"

// A package imports only from the rows below its own. A subpackage counts as its parent.
var rows = [][]string{
	{"cmd", "client-g3n", "examples", "widen", "dist", "bench"},
	{"cli"},
	{"server", "validation"},
	{"bots", "gateway", "export", "study", "recording"},
	{"sim"},
	{"bake"},
	{"world"},
	{"population", "event", "measure"},
	{"spawnpoint", "lighting"},
	{"behavior"},
	{"hazard", "knowledge"},
	{"crowd", "person", "place", "avatar"},
	{"assets", "navmesh"},
	{"character"},
	{"scene"},
	{"config", "table"},
	{"files", "note"},
	{"diag", "geom", "rng", "priority", "parallel", "dense", "atomicfile", "realdata", "build", "limit", "web", "browsertest"},
	{"protocol", "spawn", "lightprobe", "backstage"},
}

func top(folder string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(folder, "internal/"), "/")
	return name
}

func row(name string) int {
	return slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, name) })
}

func TestPackagesImportOnlyFromBelow(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := top(path.Dir(name))
		if row(from) < 0 {
			t.Errorf("%s: give %s a row", name, from)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if folder, ours := strings.CutPrefix(imported, module); ours && top(folder) != from && row(top(folder)) <= row(from) {
				t.Errorf("%s imports %s, which is not below it", name, folder)
			}
			if from != "client-g3n" && (imported == "C" || strings.HasPrefix(imported, "github.com/g3n/")) {
				t.Errorf("%s imports %s, but only the client may need cgo", name, imported)
			}
		}
		checked++
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
