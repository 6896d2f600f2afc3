package atomicfile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "a.json")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("half-way")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return failure
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, failure) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("%v; %d bytes; %d files", err, len(data), len(entries))
	}
}

func TestALinkAndAModeSurvive(t *testing.T) {
	folder := t.TempDir()
	file, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(file, nil, 0o600), os.Symlink(file, link)); err != nil {
		t.Skip("cannot make a link here:", err)
	}
	if err := WriteBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(file); info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("%d bytes, mode %v", info.Size(), info.Mode())
	}
}

// tree lists the working folder: each file with its text.
func tree(t *testing.T) (all []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(name)
		all = append(all, name+"="+string(data))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all[1:]
}

func TestABatchIsMadeWholeOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := cmp.Or(WriteBytes("a", []byte("old")), WriteBytes("stale", nil), os.Mkdir("empty", 0o755)); err != nil {
		t.Fatal(err)
	}
	before := tree(t)
	stage := func(b *Batch) error {
		b.Remove("stale")
		b.Remove("never there")
		stream, err := b.Create("empty/deep/er/b")
		if err == nil {
			_, err = io.WriteString(stream, "streamed")
		}
		return cmp.Or(err, b.WriteBytes("a", []byte("new")), b.WriteBytes("empty/deep/c", nil))
	}
	failure := errors.New("half-way")
	for name, spoil := range map[string]func(*Batch) error{
		"an error":            func(*Batch) error { return failure },
		"a folder in the way": func(b *Batch) error { return b.WriteBytes("empty", nil) },
		"an error let pass": func(b *Batch) error {
			_ = b.Write("d", func(io.Writer) error { return failure })
			return nil
		},
	} {
		err := Together(func(b *Batch) error { return cmp.Or(stage(b), spoil(b)) })
		if after := tree(t); err == nil || !slices.Equal(after, before) {
			t.Errorf("%s: %v, and left %q", name, err, after)
		}
	}
	want := []string{"a=new", "empty=", "empty/deep=", "empty/deep/c=", "empty/deep/er=", "empty/deep/er/b=streamed"}
	if err := Together(stage); err != nil || !slices.Equal(tree(t), want) {
		t.Errorf("%v, and left %q", err, tree(t))
	}
}

func TestTheLastBatchToFailRemovesAFolderThatTheyShared(t *testing.T) {
	t.Chdir(t.TempDir())
	var first, second Batch
	if err := cmp.Or(first.WriteBytes("out/1/a", nil), second.WriteBytes("out/2/a", nil)); err != nil {
		t.Fatal(err)
	}
	first.discard()
	second.discard()
	if left := tree(t); len(left) > 0 {
		t.Errorf("left %q", left)
	}
}

func TestSweepTakesOnlyDrafts(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{draftName("a.csv"), ".notes.tmp", "b.1.tmp"} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if Sweep("."); !slices.Equal(tree(t), []string{".notes.tmp=", "b.1.tmp="}) {
		t.Errorf("left %q", tree(t))
	}
}

func TestTheLongestNameHasADraft(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := WriteBytes(strings.Repeat("é", 127), nil); err != nil {
		t.Error(err)
	}
}
