package config

import (
	"bytes"
	"unicode/utf8"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// source is the text of one file, in UTF-8.
type source struct {
	ref  files.Ref
	text []byte
}

func newSource(ref files.Ref, data []byte) *source {
	text := files.Text(data)
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return &source{ref, text}
}

// position is a byte of a source. Lines are counted only when a place is asked for.
type position struct {
	source *source
	offset int
}

func (p position) place() diag.Place {
	text := p.source.text
	start := bytes.LastIndexByte(text[:p.offset], '\n') + 1
	line, _, _ := bytes.Cut(text[start:], []byte("\n"))
	return diag.Place{
		File:   p.source.ref.String(),
		Line:   1 + bytes.Count(text[:start], []byte("\n")),
		Column: 1 + utf8.RuneCount(text[start:p.offset]),
		Source: string(line),
	}
}
