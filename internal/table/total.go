package table

import (
	"math"
	"regexp"
	"slices"
)

var totalWords = regexp.MustCompile(`(?i)^(?:.{1,40} )?(?:(?:sub-?)?totals?|sum|average|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|(?:gesamt)?ergebnis|σ|∑)(?:[ :].{0,40})?$`)

// totalLabel returns a record's first written cell, if that says "Total" or the like.
func totalLabel(record []Cell) *Cell {
	i := slices.IndexFunc(record, func(cell Cell) bool { return cell.Text != "" })
	if i < 0 || !hasLetter(record[i].Text) || !totalWords.MatchString(record[i].Text) {
		return nil
	}
	return &record[i]
}

// isPartial reports whether a row lacks half of what a row needs, besides its label, as a total of some columns does.
func isPartial(row []Cell, label *Cell, columns []Column) bool {
	lacking := 0
	for i, cell := range row {
		if !columns[i].Optional && (cell.Text == "" || cell == *label) {
			lacking++
		}
	}
	return 2*lacking >= needed(columns)
}

// endsInSums reports whether the table is all numbers, and its last row the sums of the others.
func (t *Table) endsInSums() bool {
	numbers, err := t.Numbers()
	if err != nil || len(numbers) < 2 {
		return false
	}
	for column, total := range numbers[len(numbers)-1] {
		for _, row := range numbers[:len(numbers)-1] {
			total -= row[column]
		}
		if math.Abs(total) > 0.5 { // it may be shown rounded
			return false
		}
	}
	return true
}
