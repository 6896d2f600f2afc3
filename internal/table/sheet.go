package table

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

// book is an open workbook.
type book struct {
	*excelize.File
	dayZero time.Time
	stale   bool // it was written by a program that leaves formulas to be calculated when it is opened
	room    int  // for cells
}

func newBook(file *excelize.File) *book {
	b := &book{File: file, dayZero: time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), room: limit.TableCells.Most()}
	if props, err := file.GetWorkbookProps(); err == nil && props.Date1904 != nil && *props.Date1904 {
		b.dayZero = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	if calc, err := file.GetCalcProps(); err == nil && calc.FullCalcOnLoad != nil {
		b.stale = *calc.FullCalcOnLoad
	}
	return b
}

// sheet is one of a book's.
type sheet struct {
	*book
	name string
	at   diag.Place
}

// take refuses cells for which there is no more room.
func (s sheet) take(cells int) error {
	if s.room -= cells; s.room < 0 {
		return diag.Errorf(s.at, "%v", limit.TableCells.Passed(keepWhatIsNeeded))
	}
	return nil
}

var errDisorder = errors.New("its rows are out of order")

// grid returns the first so many rows as their reader sees them, each at the index of its number.
func (s sheet) grid(rows int) ([][]Cell, error) {
	shown, err := s.Rows(s.name)
	if err != nil {
		return nil, unreadable(s.at, err)
	}
	defer shown.Close()
	grid, looks := [][]Cell{nil}, []string(nil)
	var refusal error
	merged, err := scanSheet(s.xmlOf(s.name), func(stored storedCell) bool {
		if stored.row > rows {
			return false
		}
		if stored.row < max(1, len(grid)-1) {
			refusal = unreadable(s.at, errDisorder)
		}
		for len(grid) <= stored.row && refusal == nil {
			looks, refusal = s.next(shown)
			grid = append(grid, nil)
		}
		if refusal == nil {
			refusal = s.put(grid, stored.row, stored.column, s.cellOf(stored, looks))
		}
		return refusal == nil
	})
	if err != nil {
		return nil, unreadable(s.at, err)
	}
	for i := 0; i < len(merged) && refusal == nil; i++ {
		refusal = s.fillMerged(grid, merged[i])
	}
	return grid, refusal
}

// next returns a row's cells as they are shown.
func (s sheet) next(shown *excelize.Rows) ([]string, error) {
	if !shown.Next() {
		return nil, unreadable(s.at, cmp.Or(shown.Error(), errDisorder))
	}
	looks, err := shown.Columns()
	if err != nil {
		return nil, unreadable(s.at, err)
	}
	return looks, nil
}

// put sets a cell, and fills its row up to it.
func (s sheet) put(grid [][]Cell, row, column int, cell Cell) error {
	if err := s.take(max(1, column-len(grid[row]))); err != nil {
		return err
	}
	for len(grid[row]) < column {
		grid[row] = append(grid[row], Cell{Place: diag.Place{File: s.at.File, Line: row, Column: len(grid[row]) + 1}})
	}
	grid[row][column-1] = cell
	return nil
}

// fillMerged repeats the value of a cell that is merged over several rows in each of them that holds anything.
func (s sheet) fillMerged(grid [][]Cell, area string) error {
	first, last, _ := strings.Cut(area, ":")
	column, top, _ := excelize.CellNameToCoordinates(first)
	_, bottom, _ := excelize.CellNameToCoordinates(last)
	if top < 1 || top >= len(grid) || column < 1 || column > len(grid[top]) {
		return nil
	}
	var err error
	for row := top + 1; row <= min(bottom, len(grid)-1) && err == nil; row++ {
		if skipped(grid[row]) {
			err = s.take(1)
		} else {
			err = s.put(grid, row, column, grid[top][column-1])
		}
	}
	return err
}
