package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/throng-crowd/throng/internal/diag"
)

// header is the row that names the columns.
type header struct {
	cells     []Cell
	delimiter rune
	indices   []int // of the cell for each wanted column
}

// findHeader looks near the top for the row and the delimiter that give the most of the wanted columns.
func findHeader(name, text string, columns []Column) (header, error) {
	const rowsSearched = 200
	var best header
	most := 0
	for _, delimiter := range ",;\t| " {
		rows := 0
		for record := range records(name, text, delimiter) {
			// A title may list the columns in prose, so blanks are only the last resort.
			if found := matches(record, columns); found > most {
				best, most = header{cells: record, delimiter: delimiter}, found
			}
			if rows++; most == len(columns) || rows == rowsSearched {
				break
			}
		}
	}
	if most == 0 {
		return best, diag.Errorf(diag.Place{File: name, Line: 1}, "found no header row; add one that names the columns %s", names(columns))
	}
	var problems diag.List
	for _, column := range columns {
		index, problem := best.locate(column, columns)
		if best.indices = append(best.indices, index); problem != nil {
			problems = append(problems, problem)
		}
	}
	return best, problems.Err()
}

// locate finds the one cell that names the column.
func (h header) locate(column Column, all []Column) (int, *diag.Problem) {
	index := slices.IndexFunc(h.cells, column.namedBy)
	if index < 0 {
		return 0, diag.Errorf(h.cells[0].Place, "the header has no column %q; it needs %s", column.Name, names(all))
	}
	if again := slices.IndexFunc(h.cells[index+1:], column.namedBy); again >= 0 {
		return 0, diag.Errorf(h.cells[index+1+again].Place, "the header has the column %q twice; rename one", column.Name)
	}
	if _, unit := splitUnit(h.cells[index].Text); unit != "" && column.Unit != "" && unit != column.Unit {
		return 0, diag.Errorf(h.cells[index].Place, "the column %q is in %q; convert it to %q", column.Name, unit, column.Unit)
	}
	return index, nil
}

// matches counts the columns that a record names.
func matches(record []Cell, columns []Column) (found int) {
	for _, column := range columns {
		if slices.ContainsFunc(record, column.namedBy) {
			found++
		}
	}
	return found
}

func (c Column) namedBy(cell Cell) bool {
	if !strings.ContainsFunc(cell.Text, unicode.IsLetter) {
		return false
	}
	name, _ := splitUnit(cell.Text)
	return letters(name) == letters(c.Name)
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
