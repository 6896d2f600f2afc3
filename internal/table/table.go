// Package table reads tables as people and spreadsheets save them: CSV in any encoding that
// [files.Text] knows, split by commas, semicolons, tabs or bars, with decimal points or commas,
// title rows, empty rows and comments, and with headers in any case and order among other columns.
package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Column is one that the caller needs.
type Column struct {
	Name string // matched without regard to case, spaces and punctuation
	Unit string // a header may give it in brackets; any other unit is refused
}

// Table is the rows under the header, each with one cell for each column that was asked for.
type Table struct {
	Columns []Column
	Rows    [][]Cell

	delimiter rune
}

// Cell is a value, trimmed, and where it stands.
type Cell struct {
	Text  string
	Place diag.Place
}

// Read reads a file.
func Read(ref files.Ref, columns ...Column) (*Table, error) {
	data, err := ref.Read()
	if err != nil {
		return nil, err
	}
	return Parse(ref.String(), data, columns...)
}

// Parse reads the contents of the named file.
func Parse(name string, data []byte, columns ...Column) (*Table, error) {
	whole := diag.Place{File: name}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, diag.Errorf(whole, "this is a workbook, not a text table; save the sheet as CSV")
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(string(files.Text(data)), "\x1a\x00"))
	if strings.ContainsRune(text, 0) {
		return nil, diag.Errorf(whole, "this is not a text table; save it as CSV")
	}
	if strings.TrimSpace(text) == "" {
		return nil, diag.Errorf(whole, "the file is empty; it needs a header row with %s, and rows under it", names(columns))
	}
	h, err := findHeader(name, text, columns)
	if err != nil {
		return nil, err
	}
	t := &Table{Columns: columns, delimiter: h.delimiter}
	for record := range records(name, text, h.delimiter) {
		if record[0].Place.Line <= h.cells[0].Place.Line || skipped(record) || matches(record, columns) == len(columns) {
			continue
		}
		row, err := h.pick(record)
		if err != nil {
			return nil, err
		}
		if len(t.Rows) > 0 || !givesUnits(row, columns) {
			t.Rows = append(t.Rows, row)
		}
	}
	if len(t.Rows) == 0 {
		return nil, diag.Errorf(h.cells[0].Place, "there are no rows under this header; add some")
	}
	return t, nil
}

// skipped reports whether a record is empty, or a comment.
func skipped(record []Cell) bool {
	written := 0
	for _, cell := range record {
		if cell.Text != "" {
			written++
		}
	}
	// A first cell such as "#3" or "#N/A" is data, when others follow it.
	first := record[0].Text
	return written == 0 || strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "#") && written == 1
}

// pick returns the wanted cells of a record. Those that a short record lacks are empty.
func (h header) pick(record []Cell) ([]Cell, error) {
	for _, extra := range record[min(len(h.cells), len(record)):] {
		if extra.Text != "" {
			return nil, diag.Errorf(extra.Place, "this row has more cells than the header's %d; %s", len(h.cells), h.cure())
		}
	}
	if i := slices.IndexFunc(record, swallowedRows(h.delimiter, len(h.cells))); i >= 0 {
		return nil, diag.Errorf(record[i].Place, `the quote that opens this cell runs on over the next rows; close it with "`)
	}
	row := make([]Cell, len(h.indices))
	for i, index := range h.indices {
		if row[i].Place = record[len(record)-1].Place; index < len(record) {
			row[i] = record[index]
		}
	}
	return row, nil
}

// swallowedRows recognises a cell that holds what looks like a whole row on a later line.
func swallowedRows(delimiter rune, width int) func(Cell) bool {
	return func(cell Cell) bool {
		_, later, _ := strings.Cut(cell.Text, "\n")
		return width > 1 && strings.Count(later, string(delimiter)) >= width-1
	}
}

func (h header) cure() string {
	if h.delimiter == ',' {
		return "with commas between cells, write numbers with a decimal point, and put text that holds a comma in quotes"
	}
	return fmt.Sprintf("put text that holds %q in quotes", h.delimiter)
}

func names(columns []Column) string {
	list := make([]string, len(columns))
	for i, column := range columns {
		list[i] = column.Name
	}
	return strings.Join(list, ", ")
}
