package table

import (
	"encoding/csv"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

const delimiters = ",;\t|"

func parseText(name, text string, columns []Column) (*Table, error) {
	if err := checkExtent(name, text); err != nil {
		return nil, err
	}
	var best header
	// A title may list the columns in prose, so blanks are only the last resort.
	for _, delimiter := range delimiters + " " {
		if h := findHeader(records(name, text, delimiter), columns); h.found > best.found {
			best, best.delimiter = h, delimiter
		}
	}
	if best.found == 0 {
		return nil, noHeader(name, columns)
	}
	return best.gather(records(name, text, best.delimiter), columns)
}

// checkExtent refuses text with too many rows or columns, before it is split.
func checkExtent(name, text string) error {
	number, written := 0, 0
	for line := range strings.Lines(text) {
		if number++; strings.Trim(line, delimiters+" \n") != "" {
			written++
		}
		for _, delimiter := range delimiters {
			if len(line) >= limit.TableColumns.Most() && cellsIn(line, delimiter) > limit.TableColumns.Most() {
				return diag.Errorf(diag.Place{File: name, Line: number}, "%v", limit.TableColumns.Passed("save the table as CSV, with a line for each row"))
			}
		}
	}
	if written > limit.TableRows.Most()+rowsSearched {
		return diag.Errorf(diag.Place{File: name}, "%v", limit.TableRows.Passed("split the table"))
	}
	return nil
}

// cellsIn counts the cells of a line, without splitting at what is in quotes.
func cellsIn(line string, delimiter rune) int {
	cells, quoted := 1, false
	for part := range strings.SplitSeq(line, `"`) {
		if !quoted {
			cells += strings.Count(part, string(delimiter))
		}
		quoted = !quoted
	}
	return cells
}

// records splits text, whose lines end in \n, into records of trimmed cells, each with the number of its first line.
func records(name, text string, delimiter rune) iter.Seq2[int, []Cell] {
	return func(yield func(int, []Cell) bool) {
		at := newCursor(name, text)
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
				line, column := r.FieldPos(i)
				record[i] = Cell{Text: unwrap(field), Place: at.moveTo(line, column-1)}
			}
			if !yield(record[0].Place.Line, record) {
				return
			}
		}
	}
}

// unwrap trims a cell, and takes off a word processor's quotes, or the ="007" that keeps zeros in a spreadsheet.
func unwrap(field string) string {
	field = strings.TrimFunc(field, invisible)
	for _, marks := range [...][2]string{{`="`, `"`}, {"“", "”"}, {"„", "“"}} {
		if inner, opened := strings.CutPrefix(field, marks[0]); opened && strings.HasSuffix(inner, marks[1]) {
			return strings.TrimSuffix(inner, marks[1])
		}
	}
	return field
}

// cursor finds places in a text. It only goes forward, so that all of them together cost one pass.
type cursor struct {
	diag.Place
	rest          string // the text after its line
	start, offset int    // in bytes: of its line in the text, and of itself in the line
}

func newCursor(name, text string) *cursor {
	line, rest, _ := strings.Cut(text, "\n")
	return &cursor{Place: diag.Place{File: name, Line: 1, Column: 1, Source: line}, rest: rest}
}

func (c *cursor) nextLine() {
	c.Line, c.Column, c.start, c.offset = c.Line+1, 1, c.start+len(c.Source)+1, 0
	c.Source, c.rest, _ = strings.Cut(c.rest, "\n")
}

// moveTo goes to so many bytes into a line.
func (c *cursor) moveTo(line, offset int) diag.Place {
	for c.Line < line {
		c.nextLine()
	}
	offset = max(c.offset, min(offset, len(c.Source)))
	c.Column, c.offset = c.Column+utf8.RuneCountInString(c.Source[c.offset:offset]), offset
	return c.Place
}

// seek goes to so many bytes into the text.
func (c *cursor) seek(offset int) diag.Place {
	for offset > c.start+len(c.Source) {
		c.nextLine()
	}
	return c.moveTo(c.Line, offset-c.start)
}

// invisible covers blanks, and the zero-width characters that come with text pasted from elsewhere.
func invisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
