package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/throng-crowd/throng/internal/diag"
)

var errTooManyCells = errors.New("it has too many cells")

// parseWorkbook reads the named sheet of an xlsx file, or else the one visible sheet that has the columns.
func parseWorkbook(name string, data []byte, wanted string, columns []Column) (t *Table, err error) {
	whole := diag.Place{File: name}
	unreadable := func(cause any) error {
		return diag.Errorf(whole, "cannot read this as an xlsx workbook (%.80s); save the sheet as CSV", fmt.Sprint(cause))
	}
	defer func() { // the library trusts the indices in a file
		if cause := recover(); cause != nil {
			t, err = nil, unreadable(cause)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: mostBytes, UnzipXMLSizeLimit: mostBytes})
	if err != nil {
		return nil, unreadable(err)
	}
	defer book.Close()
	sheets, problem := sheetsOf(book, wanted, whole)
	if problem != nil {
		return nil, problem
	}
	var best header
	var rows [][]Cell
	chosen, room := "", 2_000_000 // cells
	for _, sheet := range sheets {
		at := whole
		if book.SheetCount > 1 {
			at.File = fmt.Sprintf("%s[%s]", name, sheet)
		}
		grid, err := readSheet(book, sheet, at, &room)
		switch h := findHeader(slices.All(grid), columns); {
		case err != nil:
			return nil, unreadable(err)
		case h.isWhole(columns) && best.isWhole(columns):
			return nil, diag.Errorf(whole, "the sheets %q and %q both have the columns %s; name one, or hide the other", chosen, sheet, names(columns))
		case h.found > best.found:
			best, rows, chosen = h, grid, sheet
		}
	}
	if best.found == 0 {
		return nil, noHeader(name, columns)
	}
	return best.gather(slices.All(rows), columns)
}

// sheetsOf returns the sheet that is wanted, or else the visible ones.
func sheetsOf(book *excelize.File, wanted string, at diag.Place) ([]string, *diag.Problem) {
	all := book.GetSheetList()
	if len(all) == 0 {
		return nil, diag.Errorf(at, "this is not an xlsx workbook; save the sheet as CSV or xlsx")
	}
	if wanted == "" {
		return slices.DeleteFunc(all, func(sheet string) bool {
			visible, err := book.GetSheetVisible(sheet)
			return err == nil && !visible
		}), nil
	}
	if i := slices.IndexFunc(all, func(sheet string) bool { return strings.EqualFold(sheet, wanted) }); i >= 0 {
		return all[i : i+1], nil
	}
	return nil, diag.Errorf(at, "%s", diag.Unknown("sheet", wanted, all))
}

// readSheet returns each row at the index of its number. It takes the cells out of the room that is left.
func readSheet(book *excelize.File, sheet string, at diag.Place, room *int) ([][]Cell, error) {
	stored, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	shown, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer shown.Close()
	grid := [][]Cell{nil}
	for stored.Next() && shown.Next() {
		values, err := stored.Columns(excelize.Options{RawCellValue: true})
		looks, other := shown.Columns()
		if *room -= 1 + len(values); *room < 0 {
			return nil, errTooManyCells
		}
		if err = errors.Join(err, other); err != nil {
			return nil, err
		}
		looks = append(looks, make([]string, max(0, len(values)-len(looks)))...)
		row := make([]Cell, len(values))
		for i, value := range values {
			at.Line, at.Column = len(grid), i+1
			row[i] = sheetCell(book, sheet, at, value, looks[i])
		}
		grid = append(grid, row)
	}
	return grid, errors.Join(stored.Error(), fillMerged(book, sheet, grid, room))
}

// sheetCell gives a number as it is stored, unless it is shown as a time of day or as a word, such as a weekday.
func sheetCell(book *excelize.File, sheet string, at diag.Place, stored, shown string) Cell {
	cell := Cell{Text: strings.TrimFunc(stored, invisible), Place: at}
	x, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
	case x >= 0 && x < 1e6 && showsTime(shown, x):
		cell.Text = moment(x)
	case shown != "" && !strings.ContainsAny(shown, "0123456789-"):
		cell.Text = shown
	case strings.Contains(stored, "."):
		name, _ := excelize.CoordinatesToCellName(at.Column, at.Line)
		if kind, _ := book.GetCellType(sheet, name); kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber {
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64) // 9.15 is stored as 9.1500000000000004
			cell.Text, cell.typed = strconv.FormatFloat(rounded, 'f', -1, 64), true
		}
	}
	return cell
}

var hourAndMinute = regexp.MustCompile(`(?:^| )(\d\d?) ?[.h] ?(\d\d)(?:$|[ .])`)

// showsTime reports whether a count of days is shown as a time. Where that is written 9.15, the count must
// have a date and the very same time, since 9.15 is otherwise a number.
func showsTime(shown string, days float64) bool {
	const year = 366
	p := hourAndMinute.FindStringSubmatch(shown)
	return strings.Contains(shown, ":") || p != nil && days > year && int64(math.Round(days*day))%day/60 == int64(whole(p[1])*60+whole(p[2]))
}

// moment words a count of days as a time, after its date if it has one.
func moment(days float64) string {
	seconds := int64(math.Round(days * day))
	if seconds == day {
		return "24:00:00"
	}
	t := time.Unix(time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC).Unix()+seconds, 0).UTC()
	if seconds < day {
		return t.Format(time.TimeOnly)
	}
	return t.Format(time.DateTime)
}

// fillMerged repeats the value of a cell that is merged over several rows in each of them that holds anything.
func fillMerged(book *excelize.File, sheet string, grid [][]Cell, room *int) error {
	merged, err := book.GetMergeCells(sheet, true)
	for _, m := range merged {
		column, top, _ := excelize.CellNameToCoordinates(m.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(m.GetEndAxis())
		if top < 1 || top >= len(grid) || column < 1 || column > len(grid[top]) {
			continue
		}
		for row := top + 1; row <= min(bottom, len(grid)-1); row++ {
			if *room -= column; *room < 0 {
				return errTooManyCells
			}
			if len(grid[row]) == 0 {
				continue
			}
			for len(grid[row]) < column {
				grid[row] = append(grid[row], Cell{Place: grid[row][0].Place})
			}
			grid[row][column-1] = grid[top][column-1]
		}
	}
	return err
}
