package jsonc

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// explain turns hujson's error, whose place is only in its text, into a mistake with a cure.
func explain(text []byte, err error) *Mistake {
	const wanted = "it should hold a JSON object, in { }"
	var line, column int
	switch _, unplaced := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); {
	case len(bytes.TrimSpace(text)) == 0:
		return &Mistake{-1, "the file is empty; " + wanted}
	case bytes.HasPrefix(text, []byte(`{\rtf`)):
		return &Mistake{-1, "this was saved as rich text; save it as plain text (in TextEdit: Format, Make Plain Text)"}
	case bytes.IndexByte(text, 0) >= 0:
		return &Mistake{-1, "this is not a text file; " + wanted}
	case unplaced != nil:
		return &Mistake{-1, err.Error()}
	}
	offset := 0
	for range line - 1 {
		offset += bytes.IndexByte(text[offset:], '\n') + 1
	}
	offset = min(offset+column-1, len(text))
	_, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": ")
	if strings.HasSuffix(cause, "unexpected EOF") && !strings.HasPrefix(cause, "parsing comment") {
		offset = len(bytes.TrimRight(text, " \t\r\n"))
	}
	return &Mistake{offset, cure(cause, string(text[offset:]))}
}

var (
	bareWord   = regexp.MustCompile(`^[\w.+-]+`)
	bareKey    = regexp.MustCompile(`^\w+\s*:`)
	nearNumber = regexp.MustCompile(`^[+-]?[\d.]+$`)
)

// cure words a syntax error from hujson's cause and the text from that point on.
func cure(cause, rest string) string {
	first, _ := utf8.DecodeRuneInString(rest)
	word := bareWord.FindString(rest)
	switch {
	case strings.HasPrefix(cause, "parsing comment"):
		return "this comment never ends; close it with */"
	case strings.HasPrefix(cause, "parsing string"):
		return `the file ends inside a string; a closing " is missing, or the file was cut short`
	case strings.HasSuffix(cause, "unexpected EOF"):
		return "the file ends too soon; a closing } or ] is missing, or the file was cut short"
	case strings.HasSuffix(cause, "after top-level value"):
		return "there is more text after the closing bracket; remove it, or look for a } too many above"
	case strings.ContainsRune("'`“”„‘’«»", first):
		return fmt.Sprintf(`%c is not a JSON quote; use the straight double quote, "`, first)
	case first == '#':
		return "comments start with //, not #"
	case first > unicode.MaxASCII && (unicode.IsSpace(first) || !unicode.IsGraphic(first)):
		return fmt.Sprintf("there is an invisible character here (%U); replace it with a plain space", first)
	case strings.Contains(cause, "after object name"):
		return "a colon should follow the key"
	case strings.Contains(cause, "after object value"):
		return "expected a comma or } here; is a comma missing after the value before?"
	case strings.Contains(cause, "after array value"):
		return "expected a comma or ] here; is a comma missing after the value before?"
	case strings.Contains(cause, "start of object name") && unicode.IsDigit(first):
		return "expected a key in quotes; if this is part of a number, write it with a decimal point, not a comma"
	case strings.Contains(cause, "start of object name"):
		return "expected a key in quotes here; is a closing } missing?"
	case first == '"':
		return `this string is broken; close it on the same line, and write \ as \\ (or use / in a file name)`
	case bareKey.MatchString(rest) && !unicode.IsDigit(first):
		return fmt.Sprintf("keys need quotes: %q", word)
	case strings.EqualFold(word, "true") || strings.EqualFold(word, "false"):
		return fmt.Sprintf("write %s in lower case", strings.ToLower(word))
	case nearNumber.MatchString(word):
		return fmt.Sprintf("%s is not a JSON number; write it like 0.5, 5 or -5, with no + or leading zero", word)
	case word != "":
		return fmt.Sprintf("%.40s is not a JSON value; text needs quotes: %.40q", word, word)
	}
	return fmt.Sprintf("unexpected %q; a value should stand here", first)
}
