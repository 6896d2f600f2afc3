package jsonc

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isCurlyQuote(r rune) bool { return strings.ContainsRune("“”„«»", r) }

// straighten undoes what a word processor does to JSON, a character for a character.
// It leaves comments alone, and what is inside strings, unless that is a Windows path.
func straighten(text []byte) []byte {
	plain := make([]byte, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch comment := commentLength(text); {
		case comment > 0:
			plain, size = append(plain, text[:comment]...), comment
		case r == '"' || isCurlyQuote(r):
			inner, closed := stringAt(text[size:], r == '"')
			if !closed {
				return append(plain, text...)
			}
			_, closing := utf8.DecodeRune(text[size+len(inner):])
			plain, size = append(plain, withSlashes(slices.Concat([]byte(`"`), inner, []byte(`"`)))...), size+len(inner)+closing
		case unicode.In(r, unicode.Zs, unicode.Cf):
			plain = append(plain, ' ')
		case r == '−' || r == '–':
			plain = append(plain, '-')
		default:
			plain = append(plain, text[:size]...)
		}
		text = text[size:]
	}
	return plain
}

// stringAt returns what a string holds, given the text after its opening quote. A curly quote
// closes it only where a value or a key can end, so that speech inside it is kept.
func stringAt(text []byte, openedStraight bool) (inner []byte, closed bool) {
	for i := 0; i < len(text) && text[i] != '\n'; {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == '\\' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\'):
			size++
		case r == '"' && (!closed || endsValue(text[i+size:])):
			return text[:i], true
		case r == '"' || closed && !openedStraight:
			return inner, true
		case !closed && isCurlyQuote(r) && endsValue(text[i+size:]):
			inner, closed = text[:i], true
		}
		i += size
	}
	return inner, closed
}

func endsValue(rest []byte) bool {
	rest = bytes.TrimLeftFunc(rest, func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
	return len(rest) == 0 || strings.IndexByte(",:]}/\n", rest[0]) >= 0
}

var (
	fileName  = regexp.MustCompile(`\.\w{2,7}"$`)
	backslash = regexp.MustCompile(`\\(\\|u[0-9a-fA-F]{4})?`)
)

// withSlashes turns round the single backslashes in a quoted file name that is no JSON string because of them.
func withSlashes(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 || json.Valid(quoted) || !fileName.Match(quoted) {
		return quoted
	}
	return backslash.ReplaceAllFunc(quoted, func(escape []byte) []byte {
		if len(escape) > 1 {
			return escape
		}
		return []byte("/")
	})
}
