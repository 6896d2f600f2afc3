package scene

import (
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
)

// Source is a model file that is being read. It gathers the files that it needs, and the reader's warnings.
type Source struct {
	File     files.Ref
	Data     []byte
	Files    []files.Ref // every file that was read or looked for, this one first
	Warnings diag.List

	sealed      bool
	depth       int               // how many folders it lies beneath its world's
	linked      map[string][]byte // by path
	linkedBytes int
	noted       map[string]bool // the paths of Files, but for the first
	pixels      float64         // of the pictures so far
	swatches    map[*Image]*Swatch
	warned      map[string]bool
}

const smaller = "simplify it, or use fewer or smaller textures"

// Open reads a model file. It refuses one that holds no model whatever its format.
// The name that a world gives the file, if any, tells in which folder [Source.Linked] must stay.
func Open(file config.File) (*Source, error) {
	data, err := file.Ref.ReadAtMost(limit.ModelBytes, smaller)
	if err != nil {
		return nil, err
	}
	s := &Source{File: file.Ref, Data: data, Files: []files.Ref{file.Ref}, depth: depthOf(file.Ref, file.Name)}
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

// Size returns the bytes of the file, and of those that have been linked so far.
func (s *Source) Size() int { return len(s.Data) + s.linkedBytes }

// Check refuses the file if a figure of it is over a limit.
func (s *Source) Check(l limit.Limit, found float64, cure string) error {
	if err := l.Check(found, cure); err != nil {
		return s.Errorf("%v", err)
	}
	return nil
}

func (s *Source) note(ref files.Ref) {
	if s.noted == nil {
		s.noted = map[string]bool{s.File.String(): true}
	}
	if !s.noted[ref.String()] {
		s.noted[ref.String()], s.Files = true, append(s.Files, ref)
	}
}
