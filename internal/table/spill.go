package table

import (
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
)

// spill catches 1,200 or 10,5 typed without quotes into the last wanted column of a table with commas between its cells.
// That makes a row no longer than the header if the rows leave out a further column, such as one for notes.
type spill struct {
	next  int    // the index of that further column
	parts []Cell // the first two cells that could be one number
	short bool   // some row ends before it
	sound bool   // it has been seen to hold something else
}

func (h header) newSpill() spill {
	return spill{next: slices.Max(h.indices) + 1, sound: h.delimiter != ','}
}

func (s *spill) see(record []Cell) {
	switch {
	case len(record) <= s.next:
		s.short = true
	case record[s.next].Text == "":
	case !isDigits(strings.TrimPrefix(record[s.next-1].Text, "-")) || !isDigits(record[s.next].Text):
		s.sound = true
	case s.parts == nil:
		s.parts = record[s.next-1 : s.next+1]
	}
}

func (s *spill) err() error {
	if s.sound || !s.short || s.parts == nil {
		return nil
	}
	return diag.Errorf(s.parts[0].Place, "%.20s,%.20s could be one number or two cells; put the number in quotes, or give every row as many cells as the header", s.parts[0].Text, s.parts[1].Text)
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
