package table

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

// gather makes a table of the records that follow the header.
func (h header) gather(all iter.Seq2[int, []Cell], columns []Column) (*Table, error) {
	if err := h.locateAll(columns); err != nil {
		return nil, err
	}
	t, suspects := &Table{Columns: columns, Warnings: h.doubts(columns), delimiter: h.delimiter}, h.suspects(columns)
	spill := h.newSpill()
	var total *Cell // the label of the last row, if that could be a total
	for number, record := range all {
		if number <= h.number || skipped(record) || h.isRepeatedBy(record, columns) {
			continue
		}
		row, err := h.pick(record)
		if err != nil {
			return nil, err
		}
		label := totalLabel(record)
		if label != nil && isPartial(row, label, columns) || len(t.Rows) == 0 && givesUnits(row, columns) {
			continue
		}
		if err := checkRow(row, len(t.Rows)); err != nil {
			return nil, err
		}
		t.Rows, t.RowNumbers, total = append(t.Rows, row), append(t.RowNumbers, number), label
		spill.see(record)
		suspects = slices.DeleteFunc(suspects, func(s suspect) bool { return s.index >= len(record) || !s.Resembles(record[s.index].Text) })
	}
	switch {
	case len(t.Rows) == 0:
		return nil, diag.Errorf(h.cells[0].Place, "there are no rows under this header; add some")
	case spill.err() != nil:
		return nil, spill.err()
	case total != nil && t.endsInSums():
		t.Rows, t.RowNumbers = t.Rows[:len(t.Rows)-1], t.RowNumbers[:len(t.Rows)-1]
	case total != nil && len(t.Rows) > 1:
		return nil, diag.Errorf(total.Place, "this last row, %.40q, could be a total or a row like the others; remove it, or move it up", total.Text)
	case len(suspects) > 0:
		name, cell := suspects[0].Name, h.cells[suspects[0].index]
		return nil, diag.Errorf(cell.Place, "the column %.40q seems to give the %s; call it %q, or remove it", cell.Text, name, name)
	}
	return t, nil
}

// skipped reports whether a record is empty, a rule, or a comment.
func skipped(record []Cell) bool {
	written, ruled := 0, 0
	for _, cell := range record {
		if cell.Text != "" || cell.flaw == uncalculated {
			written++
		}
		if cell.Text != "" && strings.Trim(cell.Text, "-=_:+`") == "" {
			ruled++
		}
	}
	// A first cell such as "#3" or "#N/A" is data, when others follow it.
	return written == ruled || strings.HasPrefix(record[0].Text, "# ") || strings.HasPrefix(record[0].Text, "#") && written == 1
}

// pick returns the wanted cells of a record. Those that a short record lacks are empty.
func (h header) pick(record []Cell) ([]Cell, error) {
	if h.delimiter != 0 {
		if err := h.checkSplit(record); err != nil {
			return nil, err
		}
	}
	row := make([]Cell, len(h.indices))
	for i, index := range h.indices {
		if row[i].Place = record[len(record)-1].Place; index >= 0 && index < len(record) {
			row[i] = record[index]
		}
	}
	return row, nil
}

// checkSplit finds a line of text that was not split into cells as its writer meant.
func (h header) checkSplit(record []Cell) error {
	width := len(h.cells)
	for i, cell := range record {
		if i >= width && cell.Text != "" {
			return diag.Errorf(cell.Place, "this row has more cells than the header's %d; %s", width, h.cure())
		}
		if _, later, _ := strings.Cut(cell.Text, "\n"); width > 1 && strings.Count(later, string(h.delimiter)) >= width-1 {
			return diag.Errorf(cell.Place, `the quote that opens this cell runs on over the next rows; close it with "`)
		}
	}
	return nil
}

func (h header) cure() string {
	if h.delimiter == ',' {
		return "with commas between cells, write numbers with a decimal point, and put text that holds a comma in quotes"
	}
	return fmt.Sprintf("put text that holds %q in quotes", h.delimiter)
}

// flaw is why a workbook's cell cannot be taken as it stands.
type flaw uint8

const (
	hidden flaw = 1 + iota
	uncalculated
)

var formulaError = regexp.MustCompile(`^(?:#(?:N/A|NV|(?:REF|BEZUG|VALUE|WERT|DIV/0|NUM|ZAHL|NULL|SPILL|CALC)!|NAME\?)|Err:\d{3})$`)

// checkRow refuses a row that is one too many, or whose cells are not what their writer sees or meant.
func checkRow(row []Cell, before int) error {
	if before == limit.TableRows.Most() {
		return diag.Errorf(row[0].Place, "%v", limit.TableRows.Passed("split the table"))
	}
	for _, cell := range row {
		switch {
		case cell.flaw == hidden:
			return diag.Errorf(cell.Place, "row %d is hidden or filtered out, so it may or may not be meant; show every row, and delete those that are not", cell.Place.Line)
		case cell.flaw == uncalculated:
			return diag.Errorf(cell.Place, "this formula's result is not in the file; open the workbook in a spreadsheet program, recalculate it and save it")
		case strings.IndexAny(cell.Text, "#E") == 0 && formulaError.MatchString(cell.Text):
			return diag.Errorf(cell.Place, "this cell holds the spreadsheet's error %s; mend its formula", cell.Text)
		}
	}
	return nil
}

// suspect is a column of the file that may be an optional one under another name.
type suspect struct {
	Column
	index int
}

func (h header) suspects(columns []Column) (all []suspect) {
	for i, column := range columns {
		for index := 0; h.indices[i] < 0 && column.Resembles != nil && index < len(h.cells); index++ {
			if !slices.Contains(h.indices, index) {
				all = append(all, suspect{column, index})
			}
		}
	}
	return all
}
