// Package table reads tables as people and programs save them: CSV in any encoding that [files.Text]
// knows, split by commas, semicolons, tabs or bars; xlsx workbooks; and JSON lists. They may have decimal
// points or commas, title rows, empty rows and comments, and headers in any case and order among other columns.
//
// [Read] gives the cells of the columns that are asked for. [Table.Numbers], [Cell.Count] and
// [Table.Clock] read values, and refuse those that could mean two things.
package table

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

const (
	mostBytes = 64 << 20 // of a file, and of a workbook once unpacked
	mostRows  = 1_000_000
)

// Column is one that the caller wants.
type Column struct {
	Name     string   // matched without regard to case, spaces and punctuation
	Unit     string   // a header may give it in brackets; any other unit is refused
	Aliases  []string // other names, the best first; one counts only if the header has no better
	Optional bool     // if the header lacks it, its cells are empty
}

// Table is the rows under the header, each with one cell for each column that was asked for.
type Table struct {
	Columns []Column
	Rows    [][]Cell
	// RowNumbers are what the user would call the rows: the line of a text, the row of a sheet, or the
	// position in a JSON list.
	RowNumbers []int

	delimiter rune
}

// Cell is a value, trimmed, and where it stands.
type Cell struct {
	Text  string
	Place diag.Place

	typed bool // the file itself says that it is a number, so a point in it is a decimal point
}

// Read reads a file, whose format is told from its contents.
func Read(ref files.Ref, columns ...Column) (*Table, error) { return ReadSheet(ref, "", columns...) }

// ReadSheet is [Read] for one named sheet of a workbook. With no name, just one sheet must have the columns.
func ReadSheet(ref files.Ref, sheet string, columns ...Column) (*Table, error) {
	if name, onDisk := ref.OnDisk(); onDisk {
		if info, err := os.Stat(name); err == nil && info.Size() > mostBytes {
			return nil, tooLarge(name, mostBytes)
		}
	}
	data, err := ref.Read()
	if err != nil {
		return nil, err
	}
	return parse(ref.String(), data, sheet, columns)
}

// Parse reads the contents of the named file.
func Parse(name string, data []byte, columns ...Column) (*Table, error) {
	return parse(name, data, "", columns)
}

func parse(name string, data []byte, sheet string, columns []Column) (*Table, error) {
	whole := diag.Place{File: name}
	switch {
	case len(data) > mostBytes:
		return nil, tooLarge(name, mostBytes)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return parseWorkbook(name, data, sheet, columns)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, diag.Errorf(whole, "this is an old or a locked workbook; save the sheet as CSV, or as xlsx with no password")
	case sheet != "":
		return nil, diag.Errorf(whole, "this is not a workbook, so it has no sheet %q; name none", sheet)
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimRight(string(files.Text(data)), "\x1a\x00"))
	switch {
	case strings.ContainsRune(text, 0):
		return nil, diag.Errorf(whole, "this is not a text table; save it as CSV")
	case strings.TrimSpace(text) == "":
		return nil, diag.Errorf(whole, "the file is empty; it needs a header row with %s, and rows under it", names(columns))
	case jsonStart.MatchString(text):
		return parseJSON(name, text, columns)
	}
	return parseText(name, text, columns)
}

func tooLarge(name string, most int) error {
	return diag.Errorf(diag.Place{File: name}, "this table is larger than %d MB; keep only the rows and columns that are needed", most>>20)
}

// gather makes a table of the records that follow the header.
func (h header) gather(all iter.Seq2[int, []Cell], columns []Column) (*Table, error) {
	if err := h.locateAll(columns); err != nil {
		return nil, err
	}
	t := &Table{Columns: columns, delimiter: h.delimiter}
	for number, record := range all {
		if number <= h.number || skipped(record) || h.isRepeatedBy(record, columns) {
			continue
		}
		row, err := h.pick(record)
		if err != nil {
			return nil, err
		}
		if len(t.Rows) == mostRows {
			return nil, diag.Errorf(record[0].Place, "this table has more than %d rows; split it", mostRows)
		}
		if len(t.Rows) > 0 || !givesUnits(row, columns) {
			t.Rows, t.RowNumbers = append(t.Rows, row), append(t.RowNumbers, number)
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
	if written == 0 {
		return true
	}
	// A first cell such as "#3" or "#N/A" is data, when others follow it.
	first := record[0].Text
	return strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "#") && written == 1
}

// pick returns the wanted cells of a record. Those that a short record lacks are empty.
func (h header) pick(record []Cell) ([]Cell, error) {
	for _, extra := range record[min(len(h.cells), len(record)):] {
		if extra.Text != "" && h.delimiter != 0 {
			return nil, diag.Errorf(extra.Place, "this row has more cells than the header's %d; %s", len(h.cells), h.cure())
		}
	}
	if i := slices.IndexFunc(record, swallowedRows(h.delimiter, len(h.cells))); i >= 0 && h.delimiter != 0 {
		return nil, diag.Errorf(record[i].Place, `the quote that opens this cell runs on over the next rows; close it with "`)
	}
	row := make([]Cell, len(h.indices))
	for i, index := range h.indices {
		if row[i].Place = record[len(record)-1].Place; index >= 0 && index < len(record) {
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

// names lists the columns that must be there.
func names(columns []Column) string {
	var list []string
	for _, column := range columns {
		if !column.Optional {
			list = append(list, column.Name)
		}
	}
	return strings.Join(list, ", ")
}
