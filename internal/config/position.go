package config

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// source is the text of one file, in UTF-8.
type source struct {
	ref  files.Ref
	text []byte

	split  sync.Once
	lines  []string
	starts []int // of the lines, in bytes
}

func newSource(ref files.Ref, data []byte) *source {
	text := files.Text(data)
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return &source{ref: ref, text: text}
}

// position is a byte of a source. Lines are counted only when a place is asked for.
type position struct {
	source *source
	offset int
}

func (p position) place() diag.Place {
	s := p.source
	s.split.Do(s.splitLines)
	line, _ := slices.BinarySearch(s.starts, p.offset+1)
	return diag.Place{
		File:   s.ref.String(),
		Line:   line,
		Column: 1 + utf8.RuneCount(s.text[s.starts[line-1]:p.offset]),
		Source: s.lines[line-1],
	}
}

func (s *source) splitLines() {
	s.lines = strings.Split(string(s.text), "\n")
	start := 0
	for _, line := range s.lines {
		s.starts, start = append(s.starts, start), start+len(line)+1
	}
}
