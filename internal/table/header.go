package table

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/throng-crowd/throng/internal/diag"
)

// header is the row that names the columns.
type header struct {
	cells     []Cell
	number    int   // of its row
	found     int   // how many of the columns that must be there it names
	delimiter rune  // zero unless the table is text
	indices   []int // of the cell for each wanted column, or −1
}

// findHeader looks near the top for the row that gives the most of the wanted columns.
func findHeader(all iter.Seq2[int, []Cell], columns []Column) (best header) {
	const rowsSearched = 200
	rows := 0
	for number, record := range all {
		if found := matches(record, columns); found > best.found {
			best = header{cells: record, number: number, found: found}
		}
		if rows++; best.isWhole(columns) || rows == rowsSearched {
			break
		}
	}
	return best
}

func (h header) isWhole(columns []Column) bool {
	needed := 0
	for _, column := range columns {
		if !column.Optional {
			needed++
		}
	}
	return h.found == needed
}

func noHeader(name string, columns []Column) error {
	return diag.Errorf(diag.Place{File: name, Line: 1}, "found no header row; add one that names the columns %s", names(columns))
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
	index, name := column.among(h.cells)
	if index < 0 && column.Optional {
		return -1, nil
	}
	if index < 0 {
		return 0, diag.Errorf(h.cells[0].Place, "the header has no column %q; it needs %s", column.Name, names(all))
	}
	if again := slices.IndexFunc(h.cells[index+1:], says(name)); again >= 0 {
		return 0, diag.Errorf(h.cells[index+1+again].Place, "the header has the column %q twice; rename one", name)
	}
	if _, unit := splitUnit(h.cells[index].Text); unit != "" && column.Unit != "" && unit != column.Unit {
		return 0, diag.Errorf(h.cells[index].Place, "the column %q is in %q; convert it to %q", column.Name, unit, column.Unit)
	}
	return index, nil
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

// matches counts the columns that must be there and that a record names.
func matches(record []Cell, columns []Column) (found int) {
	for _, column := range columns {
		if index, _ := column.among(record); index >= 0 && !column.Optional {
			found++
		}
	}
	return found
}

// among returns the first cell that has the best of the column's names, or −1, and that name.
func (c Column) among(cells []Cell) (index int, name string) {
	for _, name := range append([]string{c.Name}, c.Aliases...) {
		if index := slices.IndexFunc(cells, says(name)); index >= 0 {
			return index, name
		}
	}
	return -1, ""
}

func says(name string) func(Cell) bool {
	const longest = 200 // bytes
	name = letters(name)
	return func(cell Cell) bool {
		if len(cell.Text) > longest || !strings.ContainsFunc(cell.Text, unicode.IsLetter) {
			return false
		}
		written, _ := splitUnit(cell.Text)
		return letters(written) == name
	}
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

// letters reduces a name to its letters and digits, in lower case.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
