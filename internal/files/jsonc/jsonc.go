// Package jsonc parses JSON as people type it: with comments and trailing commas, with the quotes and blanks
// of a word processor, and with single backslashes in the names of files.
package jsonc

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/throng-crowd/throng/internal/limit"
)

// Mistake is a syntax error.
type Mistake struct {
	Offset  int // in bytes, or −1 for the text as a whole
	Message string
}

// Parse parses UTF-8 text. Offsets are into the text that it returns, which is plain JSON but for comments and
// trailing commas, and has each character at the line and column where it was written.
func Parse(text []byte) (value hujson.Value, plain []byte, mistake *Mistake) {
	if value, mistake = parse(text); mistake != nil {
		if plain = straighten(text); !bytes.Equal(plain, text) {
			value, mistake = parse(plain)
			return value, plain, mistake
		}
	}
	return value, text, mistake
}

func parse(text []byte) (hujson.Value, *Mistake) {
	if offset, found := tooDeep(text); found {
		return hujson.Value{}, &Mistake{offset, limit.Nesting.Passed("these brackets are nested too deeply; is this the right file?").Error()}
	}
	// hujson wants a line end after a last line comment.
	value, err := hujson.Parse(slices.Concat(text, []byte("\n")))
	if err != nil {
		return value, explain(text, err)
	}
	value.AfterExtra = bytes.TrimSuffix(value.AfterExtra, []byte("\n"))
	return value, nil
}

// CheckSize refuses text whose tree would be too large to hold, by the commas in it.
func CheckSize(text []byte, cure string) error {
	return limit.JSONValues.Check(float64(bytes.Count(text, []byte(","))), cure)
}

// tooDeep finds the first bracket outside strings and comments that opens too many levels.
// The parser recurses, and a stack overflow cannot be recovered from.
func tooDeep(text []byte) (offset int, found bool) {
	depth, deepest := 0, limit.Nesting.Most()
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '/':
			i += max(0, commentLength(text[i:])-1)
		case '{', '[':
			if depth++; depth > deepest {
				return i, true
			}
		case '}', ']':
			depth--
		}
	}
	return 0, false
}

// commentLength returns the length of the comment that text starts with, or zero.
func commentLength(text []byte) int {
	switch {
	case bytes.HasPrefix(text, []byte("//")):
		comment, _, _ := bytes.Cut(text, []byte("\n"))
		return len(comment)
	case bytes.HasPrefix(text, []byte("/*")):
		comment, _, _ := bytes.Cut(text[2:], []byte("*/"))
		return min(len(text), len(comment)+len("/**/"))
	}
	return 0
}
