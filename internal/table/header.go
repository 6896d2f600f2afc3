package table

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/throng-crowd/throng/internal/diag"
)

// header is the row that names the columns.
type header struct {
	cells     []Cell
	names     []string // of the cells, as [letters] and without their units
	number    int      // of its row
	found     int      // how many of the columns that must be there it names
	delimiter rune     // zero unless the table is text
	indices   []int    // of the cell for each wanted column, or −1
}

func newHeader(number int, cells []Cell, columns []Column) header {
	const longest = 200 // bytes
	h := header{cells: cells, names: make([]string, len(cells)), number: number}
	for i, cell := range cells {
		if len(cell.Text) <= longest && hasLetter(cell.Text) {
			name, _ := splitUnit(cell.Text)
			h.names[i] = letters(name)
		}
	}
	for _, column := range columns {
		if !column.Optional && h.index(column) >= 0 {
			h.found++
		}
	}
	return h
}

const rowsSearched = 200

// findHeader looks near the top for the row that gives the most of the wanted columns.
func findHeader(all iter.Seq2[int, []Cell], columns []Column) (best header) {
	const cellsSearched = 100_000
	rows, cells := 0, 0
	for number, record := range all {
		if h := newHeader(number, record, columns); h.found > best.found {
			best = h
		}
		if rows, cells = rows+1, cells+len(record); best.isWhole(columns) || rows == rowsSearched || cells > cellsSearched {
			break
		}
	}
	return best
}

func (h header) isWhole(columns []Column) bool { return h.found == needed(columns) }

func needed(columns []Column) (n int) {
	for _, column := range columns {
		if !column.Optional {
			n++
		}
	}
	return n
}

func noHeader(name string, columns []Column) error {
	return diag.Errorf(diag.Place{File: name, Line: 1}, "found no header row; add one that names the columns %s", names(columns))
}

// index returns the first cell that has the best of the column's names, or −1.
func (h header) index(column Column) int {
	for _, name := range append([]string{column.Name}, column.Aliases...) {
		if index := slices.Index(h.names, letters(name)); index >= 0 {
			return index
		}
	}
	return -1
}

func (h *header) locateAll(columns []Column) error {
	var problems diag.List
	for _, column := range columns {
		index, problem := h.locate(column, columns)
		if h.indices = append(h.indices, index); problem != nil {
			problems = append(problems, problem)
		}
	}
	return problems.Err()
}

// locate finds the one cell that names the column.
func (h header) locate(column Column, all []Column) (int, *diag.Problem) {
	index := h.index(column)
	if index < 0 && column.Optional {
		return -1, nil
	}
	if index < 0 {
		return 0, diag.Errorf(h.cells[0].Place, "the header has no column %q; it needs %s", column.Name, names(all))
	}
	if again := slices.Index(h.names[index+1:], h.names[index]); again >= 0 {
		return 0, diag.Errorf(h.cells[index+1+again].Place, "the header has the column %q twice; rename one", h.cells[index].Text)
	}
	if _, unit := splitUnit(h.cells[index].Text); unit != "" && column.Unit != "" && unit != column.Unit {
		return 0, diag.Errorf(h.cells[index].Place, "the column %q is in %q; convert it to %q", column.Name, unit, column.Unit)
	}
	return index, nil
}

// doubts warns of each column that has only a vague name, unless the header has nothing else that could be meant.
func (h header) doubts(columns []Column) (warnings diag.List) {
	spare := false
	for index, name := range h.names {
		spare = spare || name != "" && !slices.Contains(h.indices, index)
	}
	for i, column := range columns {
		if index := h.indices[i]; spare && index >= 0 && slices.Contains(column.Vague, h.names[index]) {
			cell := h.cells[index]
			warning := diag.Errorf(cell.Place, "the column %q is taken for the %s; call it, or the one that is meant, %[2]q", cell.Text, column.Name)
			warning.Warning, warnings = true, append(warnings, warning)
		}
	}
	return warnings
}

// isRepeatedBy reports whether a record is the header again, as at the top of each printed page.
func (h header) isRepeatedBy(record []Cell, columns []Column) bool {
	for i, index := range h.indices {
		if !columns[i].Optional && (index >= len(record) || !strings.EqualFold(record[index].Text, h.cells[index].Text)) {
			return false
		}
	}
	return true
}

var (
	unitSuffix = regexp.MustCompile(`\s*(?:[(\[]\s*(?:in )?([^()\[\]]*?)\s*[)\]]|/\s*(\w+))$`)
	unitNames  = map[string]string{"metre": "m", "metres": "m", "meter": "m", "meters": "m", "seconds": "s", "sec": "s"}
)

// splitUnit parts "x (m)", "x [m]" or "x/m".
func splitUnit(text string) (name, unit string) {
	text = strings.ToLower(text)
	found := unitSuffix.FindStringSubmatch(text)
	if found == nil {
		return text, ""
	}
	unit = found[1] + found[2]
	if short, ok := unitNames[unit]; ok {
		unit = short
	}
	return strings.TrimSuffix(text, found[0]), unit
}

// givesUnits reports whether a row only gives the columns' own units, as in "m" or "[metres]".
func givesUnits(row []Cell, columns []Column) (given bool) {
	for i, cell := range row {
		_, unit := splitUnit("(" + letters(cell.Text) + ")")
		if unit != "" && unit != columns[i].Unit {
			return false
		}
		given = given || unit != ""
	}
	return given
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// letters reduces a name to its letters and digits, in lower case and without accents.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}
