package table

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files/jsonc"
	"github.com/throng-crowd/throng/internal/limit"
)

// jsonStart tells JSON from a text table whose title begins with a bracket.
var jsonStart = regexp.MustCompile(`^(?:[\s\pZ]|//[^\n]*\n|/\*(?s:.*?)\*/)*(?:\{[\s\pZ]*["“”„'}/]|\[[\s\pZ]*[\[\]{/])`)

// parseJSON reads the one list in the text that has the columns. Its rows are objects, or lists under a header.
func parseJSON(name, text string, columns []Column) (*Table, error) {
	if err := jsonc.CheckSize([]byte(text), "save the table as CSV"); err != nil {
		return nil, diag.Errorf(diag.Place{File: name}, "%v", err)
	}
	root, plain, mistake := jsonc.Parse([]byte(text))
	at := newCursor(name, string(plain))
	if mistake != nil {
		return nil, diag.Errorf(at.seek(max(0, mistake.Offset)), "%s", mistake.Message)
	}
	var best header
	var rows [][]Cell
	for _, list := range listsIn(root) {
		grid, problem := gridOf(list, at)
		switch h := findHeader(slices.All(grid), columns); {
		case problem != nil && h.found > 0:
			return nil, problem
		case h.isWhole(columns) && best.isWhole(columns):
			return nil, diag.Errorf(h.cells[0].Place, "this is a second list with the columns %s; join the two, or remove one", names(columns))
		case h.found > best.found:
			best, rows = h, grid
		}
	}
	if best.found == 0 {
		return nil, diag.Errorf(diag.Place{File: name, Line: 1}, "found no list of objects with the keys %s; write one object for each row", names(columns))
	}
	return best.gather(slices.All(rows), columns)
}

// listsIn returns the outermost lists, in the order of the text.
func listsIn(v hujson.Value) (lists []*hujson.Array) {
	switch v := v.Value.(type) {
	case *hujson.Array:
		lists = append(lists, v)
	case *hujson.Object:
		for _, member := range v.Members {
			lists = append(lists, listsIn(member.Value)...)
		}
	}
	return lists
}

// gridOf returns a list's rows, as far as its first mistake. The keys of objects make a first row.
func gridOf(list *hujson.Array, at *cursor) (grid [][]Cell, problem *diag.Problem) {
	keys, cells := map[string]int{}, 0
	for i, element := range list.Elements {
		start := at.seek(element.StartOffset)
		var row []Cell
		switch v := element.Value.(type) {
		case *hujson.Array:
			for _, value := range v.Elements {
				row = append(row, cellOf(value, at))
			}
		case *hujson.Object:
			if i == 0 {
				grid = append(grid, nil)
			}
			if row, problem = rowOf(v, &grid[0], keys, at); problem != nil {
				return grid, problem
			}
		default:
			return grid, diag.Errorf(start, "this is not a row; make it an object like the others")
		}
		if cells += len(row); cells > limit.TableCells.Most() {
			return grid, diag.Errorf(start, "%v", limit.TableCells.Passed("give every row the same keys"))
		}
		grid = append(grid, append(row, Cell{Place: start})) // keys that it lacks are reported at its start
	}
	return grid, nil
}

// rowOf puts an object's values under their keys in the header, which grows.
func rowOf(object *hujson.Object, header *[]Cell, keys map[string]int, at *cursor) ([]Cell, *diag.Problem) {
	absent := Cell{Place: at.Place}
	var row []Cell
	for _, member := range object.Members {
		key := cellOf(member.Name, at)
		index, known := keys[letters(key.Text)]
		if !known {
			index, *header = len(*header), append(*header, key)
			keys[letters(key.Text)] = index
		}
		for len(row) <= index {
			row = append(row, absent)
		}
		if row[index] != absent {
			return nil, diag.Errorf(key.Place, "the key %.40q is here twice; remove one", key.Text)
		}
		row[index] = cellOf(member.Value, at)
	}
	return row, nil
}

// cellOf gives a list of plain values with commas between them, and null as an empty cell.
func cellOf(v hujson.Value, at *cursor) Cell {
	cell := Cell{Place: at.seek(v.StartOffset)}
	switch value := v.Value.(type) {
	case hujson.Literal:
		if cell.typed = value.Kind() == '0'; value.Kind() != 'n' {
			cell.Text = strings.TrimFunc(value.String(), invisible)
		}
	case *hujson.Array:
		parts := make([]string, len(value.Elements))
		for i, element := range value.Elements {
			parts[i] = cellOf(element, at).Text
		}
		cell.Text = strings.Join(parts, ", ")
	default:
		cell.Text = "{…}"
	}
	return cell
}
