package obj

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// lines splits an OBJ or MTL file into statements.
type lines struct {
	file   files.Ref
	unread string
	number int  // of the line last read
	ended  bool // whether it had a line end

	text    string // the statement, with its continuations
	keyword string // in lower case
	rest    string // all that follows the keyword, for names
	words   []string
}

func newLines(file files.Ref, data []byte) *lines {
	return &lines{file: file, unread: strings.TrimSuffix(string(files.Text(data)), "\x1a")}
}

// next moves to the next statement, and reports whether there is one.
func (l *lines) next() bool {
	for l.unread != "" {
		l.text = l.continued()
		statement := strings.TrimSpace(strings.TrimPrefix(l.text, "\ufeff"))
		l.words = l.words[:0]
		for word := range strings.FieldsSeq(statement) {
			if word[0] == '#' {
				break
			}
			l.words = append(l.words, word)
		}
		if len(l.words) > 0 {
			l.keyword, l.rest = strings.ToLower(l.words[0]), strings.TrimSpace(statement[len(l.words[0]):])
			l.words = append(l.words[:0], l.words[1:]...)
			return true
		}
	}
	return false
}

func (l *lines) continued() string {
	var whole strings.Builder
	for {
		line := l.line()
		start, goesOn := strings.CutSuffix(strings.TrimRight(line, " \t"), `\`)
		if goesOn = goesOn && l.unread != "" && !strings.HasPrefix(line, "#"); !goesOn && whole.Len() == 0 {
			return line
		}
		if whole.WriteString(start); !goesOn {
			return whole.String()
		}
		whole.WriteByte(' ')
	}
}

func (l *lines) line() (line string) {
	l.number++
	end := strings.IndexAny(l.unread, "\r\n")
	if l.ended = end >= 0; !l.ended {
		line, l.unread = l.unread, ""
		return line
	}
	line, l.unread = l.unread[:end], l.unread[end:]
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(l.unread[1:], "\r"), "\n"); ok && l.unread[0] == '\r' {
		l.unread = rest
	} else {
		l.unread = l.unread[1:]
	}
	return line
}

// unfinished reports whether the file stops in the middle of the line last read.
func (l *lines) unfinished() bool { return !l.ended }

// place returns where one of the statement's words stands, or its end.
func (l *lines) place(word int) diag.Place {
	at := strings.Index(l.text, l.rest)
	if l.rest == "" {
		at = len(l.text)
	}
	for i, w := range l.words[:min(word+1, len(l.words))] {
		if at += max(0, strings.Index(l.text[at:], w)); i < word {
			at = min(len(l.text), at+len(w))
		}
	}
	return diag.Place{File: l.file.String(), Line: l.number, Column: 1 + utf8.RuneCountInString(l.text[:at]), Source: l.text}
}

func (l *lines) errorf(word int, format string, args ...any) error {
	return diag.Errorf(l.place(word), format, args...)
}

// numbers fills into from the statement's first words.
func (l *lines) numbers(into []float64) error {
	if len(l.words) < len(into) {
		return l.errorf(len(l.words), "%q needs %d numbers with spaces between, and has %d; mend the line, or export the file again",
			l.keyword, len(into), len(l.words))
	}
	for i := range into {
		var ok bool
		if into[i], ok = number(l.words[i]); !ok {
			return l.errorf(i, "%q is not a number; mend the line, or export the file again", l.words[i])
		}
	}
	return nil
}

// number also takes the decimal comma of exporters that follow their locale, and C libraries' ways of printing NaN.
func number(word string) (float64, bool) {
	v, err := strconv.ParseFloat(word, 64)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return v, true
	}
	if lower := strings.ToLower(word); strings.Contains(lower, "nan") || strings.Contains(lower, ".#in") {
		return math.NaN(), true
	}
	word, _, _ = strings.Cut(word, "#")
	v, err = strconv.ParseFloat(localSigns.Replace(word), 64)
	return v, err == nil
}

var localSigns = strings.NewReplacer(",", ".", "−", "-")
