package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/throng-crowd/throng/internal/diag"
)

// Numbers reads every cell as a finite number. The table as a whole decides between a decimal point
// and a decimal comma; a value such as 1,234 is refused if nothing else says which is meant.
func (t *Table) Numbers() ([][]float64, error) {
	const mostReported = 20
	mark := t.decimalMark()
	var problems diag.List
	numbers := make([][]float64, len(t.Rows))
	for r, row := range t.Rows {
		numbers[r] = make([]float64, len(row))
		for c, cell := range row {
			var problem *diag.Problem
			if numbers[r][c], problem = number(cell, t.Columns[c], mark); problem != nil {
				problems = append(problems, problem)
				break
			}
		}
		if len(problems) == mostReported {
			break
		}
	}
	return numbers, problems.Err()
}

// Count reads a whole number from zero up, such as 120, 120.0 or 1,200. The error does not name the place.
func (c Cell) Count() (int, error) {
	text := typography.Replace(c.Text)
	var counts []int
	for _, mark := range ".," {
		if x, ok := read(text, mark); ok && x >= 0 && x <= math.MaxInt32 && x == math.Trunc(x) && (mark == '.' || !c.typed) {
			counts = append(counts, int(x))
		}
	}
	switch counts = slices.Compact(counts); len(counts) {
	case 0:
		return 0, fmt.Errorf("%.40q is not a whole number; write it like 120", c.Text)
	case 1:
		return counts[0], nil
	}
	return 0, fmt.Errorf("%q could be %d or %d; write it with digits only", c.Text, counts[0], counts[1])
}

var wholeAsDecimal = regexp.MustCompile(`^(\d+)[.,](00?|0{4,})$`)

// Label returns the text as a name: with single blanks, each accent joined to its letter, and 306 for
// the 306.0 that some programs make of it.
func (c Cell) Label() string {
	text := norm.NFC.String(strings.Join(strings.Fields(c.Text), " "))
	if c.typed {
		text = strings.TrimSuffix(text, ".000")
	}
	if !strings.HasSuffix(text, "0") {
		return text
	}
	return wholeAsDecimal.ReplaceAllString(text, "$1")
}

// readings are the ways to write a number with each decimal mark; thousands may be grouped.
var readings = map[rune]*regexp.Regexp{
	'.': regexp.MustCompile(`^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$`),
	',': regexp.MustCompile(`^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d*)?|,\d+)(?:[eE][+-]?\d+)?$`),
}

const longestNumber = 64 // bytes

// typography undoes the minus signs, thin spaces and apostrophes of formatted numbers.
var typography = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")

// decimalMark returns the mark that the table uses, or zero if it is mixed or cannot be told.
func (t *Table) decimalMark() rune {
	var onlyPoint, onlyComma, anyPoint, anyComma, anyWhole bool
	for _, row := range t.Rows {
		for _, cell := range row {
			if cell.typed || len(cell.Text) > longestNumber {
				continue
			}
			text := typography.Replace(cell.Text)
			point, comma := readings['.'].MatchString(text), readings[','].MatchString(text)
			onlyPoint, onlyComma = onlyPoint || point && !comma, onlyComma || comma && !point
			anyPoint, anyComma = anyPoint || point && strings.Contains(text, "."), anyComma || comma && strings.Contains(text, ",")
			anyWhole = anyWhole || point && !strings.ContainsAny(text, ".,")
		}
	}
	switch {
	case onlyPoint && onlyComma:
		return 0
	case onlyPoint:
		return '.'
	case onlyComma:
		return ','
	case anyPoint && anyWhole && t.delimiter == ';': // as in 987;1.234, from where commas are decimal
		return 0
	case !anyComma:
		return '.'
	case !anyPoint && t.delimiter == ';':
		return ','
	}
	return 0
}

func number(cell Cell, column Column, mark rune) (float64, *diag.Problem) {
	if cell.Text == "" {
		return 0, diag.Errorf(cell.Place, "%s is empty; give a number, or remove the row", column.Name)
	}
	text := typography.Replace(cell.Text)
	if column.Unit != "" {
		text = strings.TrimSpace(strings.TrimSuffix(text, column.Unit))
	}
	byPoint, point := read(text, '.')
	byComma, comma := read(text, ',')
	switch {
	case !point && !comma:
		return 0, diag.Errorf(cell.Place, "%s must be a number, not %q", column.Name, cell.Text)
	case point && (!comma || cell.typed || mark == '.' || byPoint == byComma):
		return byPoint, nil
	case !point || mark == ',':
		return byComma, nil
	}
	return 0, diag.Errorf(cell.Place, "%q could be %g or %g; write every number with a decimal point and no thousands separator", cell.Text, byPoint, byComma)
}

func read(text string, mark rune) (float64, bool) {
	// Nobody groups thousands before an exponent, so the 1.200 of 1.200e2 has a decimal point.
	grouped := strings.ContainsFunc(text, func(r rune) bool { return r != mark && strings.ContainsRune("., '", r) })
	if !readings[mark].MatchString(text) || grouped && strings.ContainsAny(text, "eE") {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
		switch {
		case r == mark:
			return '.'
		case strings.ContainsRune("., '", r):
			return -1
		}
		return r
	}, text), 64)
	return x, err == nil
}
