package table

import (
	"encoding/csv"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/throng-crowd/throng/internal/diag"
)

// records splits text, whose lines end in \n, into records of trimmed cells.
func records(name, text string, delimiter rune) iter.Seq[[]Cell] {
	return func(yield func([]Cell) bool) {
		lines := strings.Split(text, "\n")
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.LazyQuotes, r.FieldsPerRecord = delimiter, true, -1
		r.TrimLeadingSpace = delimiter != '\t' // it would take the tabs of empty cells too
		for {
			// With lazy quotes and no fixed width, the only error is the end of the text.
			fields, err := r.Read()
			if err != nil {
				return
			}
			record := make([]Cell, len(fields))
			for i, field := range fields {
				line, offset := r.FieldPos(i)
				source := lines[min(line, len(lines))-1]
				column := 1 + utf8.RuneCountInString(source[:min(offset-1, len(source))])
				record[i] = Cell{strings.TrimFunc(field, invisible), diag.Place{File: name, Line: line, Column: column, Source: source}}
			}
			if !yield(record) {
				return
			}
		}
	}
}

// invisible covers blanks, and the zero-width characters that come with text pasted from elsewhere.
func invisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
