package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Source is a model file that is being read. It gathers the files that it needs, and the reader's warnings.
type Source struct {
	File     files.Ref
	Data     []byte
	Files    []files.Ref // every file that was read or looked for, this one first
	Warnings diag.List

	sealed bool
	warned map[string]bool
}

// Open reads a model file. It refuses one that holds no model whatever its format.
func Open(ref files.Ref) (*Source, error) {
	data, err := readRegular(ref)
	if err != nil {
		return nil, err
	}
	s := &Source{File: ref, Data: data, Files: []files.Ref{ref}}
	if reason := notAModel(data); reason != "" {
		return nil, s.Errorf("%s", reason)
	}
	return s, nil
}

// Sealed returns a source that may refer to no other file, for bytes that came from another machine.
func Sealed(name string, data []byte) *Source {
	return &Source{File: files.Disk(name), Data: data, sealed: true}
}

// Errorf returns a mistake in the file as a whole.
func (s *Source) Errorf(format string, args ...any) error {
	return diag.Errorf(s.File.Place(), format, args...)
}

// Warnf records something that the reader got round. Repeats are dropped, and so is a flood.
func (s *Source) Warnf(at diag.Place, format string, args ...any) {
	const mostWarnings = 50
	warning := diag.Errorf(at, format, args...)
	warning.Warning = true
	if s.warned[warning.Message] || len(s.Warnings) >= mostWarnings {
		return
	}
	if s.warned == nil {
		s.warned = map[string]bool{}
	}
	s.warned[warning.Message] = true
	s.Warnings = append(s.Warnings, warning)
}

// Linked reads a file that another names. Models move between machines, so it also tries the name
// in any case, and without its folders.
func (s *Source) Linked(from files.Ref, name string) (files.Ref, []byte, error) {
	named := from.Sibling(name)
	if s.sealed {
		return named, nil, fmt.Errorf("%s: it is not embedded", name)
	}
	bare := from.Sibling(path.Base(strings.ReplaceAll(name, `\`, "/")))
	s.note(named)
	data, err := readRegular(named)
	if !errors.Is(err, fs.ErrNotExist) {
		return named, data, err
	}
	for _, ref := range []files.Ref{inAnyCase(named), inAnyCase(bare)} {
		if data, err := readRegular(ref); err == nil {
			s.note(ref)
			return ref, data, nil
		}
	}
	return named, nil, err
}

func (s *Source) note(ref files.Ref) {
	if !slices.ContainsFunc(s.Files, func(known files.Ref) bool { return known.String() == ref.String() }) {
		s.Files = append(s.Files, ref)
	}
}

// readRegular refuses devices and pipes, which may never end.
func readRegular(ref files.Ref) ([]byte, error) {
	if name, onDisk := ref.OnDisk(); onDisk {
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, diag.Errorf(ref.Place(), "it is a folder or a device; name a file")
		}
	}
	return ref.Read()
}

func inAnyCase(ref files.Ref) files.Ref {
	if name, onDisk := ref.OnDisk(); onDisk {
		return files.Disk(spelledOnDisk(name))
	}
	return ref
}

func spelledOnDisk(name string) string {
	folder := filepath.Dir(name)
	if _, err := os.Lstat(name); err == nil || folder == name {
		return name
	}
	folder = spelledOnDisk(folder)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), filepath.Base(name)) {
			return filepath.Join(folder, entry.Name())
		}
	}
	return name
}
