package bake

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/world"
)

func TestADamagedOrForeignBakeIsRedone(t *testing.T) {
	inYard(t)
	w := patched(t, "")
	other := open(t, patched(t, `{"scene": {"scale": 2}}`), Options{Dir: "other"}, all...)
	level := open(t, w, Options{}, all...)
	whole := read(t, level.Report.File)
	flipped := func(at int) []byte {
		data := slices.Clone(whole)
		data[at] ^= 1
		return data
	}
	nonsense := slices.Clone(level.sections)
	nonsense[1].data = []byte("whole, and yet no spawn points")
	for name, c := range map[string]struct {
		data  []byte
		built []Stage
		why   Source
	}{
		"empty":                 {nil, all, Foreign},
		"another program's":     {[]byte(strings.Repeat("some other file ", 99)), all, Foreign},
		"another format":        {flipped(len(magic)), all, Foreign},
		"another world's":       {read(t, other.Report.File), all, Stale},
		"cut in the navmesh":    {whole[:200], all, Damaged},
		"cut in the light":      {whole[:len(whole)-9], []Stage{Light}, Damaged},
		"a bit in the navmesh":  {flipped(bytes.Index(whole, level.sections[0].data) + 40), []Stage{Navmesh}, Damaged},
		"a section of nonsense": {pack(nonsense), []Stage{SpawnPoints}, Damaged},
		"with more after it":    {append(slices.Clone(whole), 0), nil, ""},
	} {
		t.Log(name)
		put(t, level.Report.File, string(c.data))
		for _, stage := range open(t, w, Options{}, c.built...).Report.Stages {
			if stage.Source.Built() && stage.Source != c.why {
				t.Errorf("%s was built for being %s", stage.Stage, stage.Source)
			}
		}
		if !bytes.Equal(read(t, level.Report.File), whole) {
			t.Error("the file was not mended")
		}
	}
}

func TestAskingForLessKeepsTheLaterStages(t *testing.T) {
	inYard(t)
	if level := open(t, patched(t, ""), Options{Until: Navmesh}, Navmesh); level.Points != nil || level.Light != nil {
		t.Error("baked more than was asked for")
	}
	open(t, patched(t, ""), Options{}, SpawnPoints, Light)
	open(t, patched(t, `{"navmesh": {"radius": 1}}`), Options{Until: Navmesh}, Navmesh)
	open(t, patched(t, ""), Options{}, Navmesh)
}

func TestAVariantSharesTheBakeOrHasItsOwn(t *testing.T) {
	inYard(t)
	base := open(t, patched(t, ""), Options{}, all...)
	if busy := open(t, load(t, ".", world.Options{Variant: "busy"}), Options{}); busy.Report.File != base.Report.File {
		t.Errorf("wrote %s", busy.Report.File)
	}
	slim := load(t, ".", world.Options{Variant: "slim/2"})
	if file := open(t, slim, Options{Until: Navmesh}, Navmesh).Report.File; filepath.Dir(file) != "baked" || file == base.Report.File {
		t.Errorf("wrote %s", file)
	}
	open(t, slim, Options{Until: Navmesh})
	open(t, patched(t, ""), Options{})
}

// cachedIn bakes twice, and holds that the second time is served from a file under the folder.
func cachedIn(t *testing.T, name, folder string) {
	t.Helper()
	w := load(t, name, world.Options{})
	open(t, w, Options{Until: Navmesh}, Navmesh)
	if level := open(t, w, Options{Until: Navmesh}); !strings.HasPrefix(level.Report.File, folder) || len(level.Report.Warnings) > 0 {
		t.Errorf("cached in %q, want %q; %v", level.Report.File, folder, level.Report.Warnings)
	}
}

func TestAWorldWhoseFolderCannotBeWrittenUsesTheUsersCache(t *testing.T) {
	users := inYard(t)
	put(t, "baked", "a file in the way stops even root, unlike a folder's permissions")
	cachedIn(t, ".", users)
	if folder, err := Folder(patched(t, "")); err != nil || !strings.HasPrefix(folder, users) {
		t.Errorf("got %q, %v", folder, err)
	}
}

func TestABundledWorldUsesTheUsersCache(t *testing.T) {
	users := inYard(t)
	if got := writable(load(t, "town", world.Options{}), ""); !slices.Equal(got, []string{filepath.Join(users, "baked", "town")}) {
		t.Errorf("got %v", got)
	}
}

func TestABareLevelLeavesNothingBesideItUnlessAsked(t *testing.T) {
	users := inYard(t)
	cachedIn(t, "level.obj", users)
	if _, err := os.Stat("baked"); err == nil {
		t.Error("made baked/")
	}
	w := load(t, "level.obj", world.Options{})
	folder, _ := Folder(w)
	open(t, w, Options{Until: Navmesh, Dir: folder}, Navmesh)
	put(t, "level.obj", strings.ReplaceAll(yard, "7", "5"))
	cachedIn(t, "level.obj", "baked")
}

func TestWithNowhereToCacheOnlyANamedFolderIsAnError(t *testing.T) {
	inYard(t)
	put(t, "baked", "")
	t.Setenv(cacheVariable, "baked")
	w := patched(t, "")
	if report := open(t, w, Options{Until: Navmesh}, Navmesh).Report; report.File != "" || !strings.Contains(report.Warnings.Error(), cacheVariable) {
		t.Errorf("got %+v", report)
	}
	late := func(Stage, int, int) { t.Error("began to bake") }
	if _, err := Open(t.Context(), w, Options{Dir: "baked/deeper", Progress: late}); err == nil || !strings.Contains(err.Error(), "cannot write in") {
		t.Errorf("for a named folder, got %v", err)
	}
	if _, err := Folder(w); err == nil || !strings.Contains(err.Error(), "--out") {
		t.Errorf("got %v", err)
	}
}
