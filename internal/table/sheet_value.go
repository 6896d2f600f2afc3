package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/throng-crowd/throng/internal/diag"
)

var plainNumber = regexp.MustCompile(`^\d+(\.\d+)?$`)

// cellOf makes a cell of what is stored, and of how its row is shown.
func (s sheet) cellOf(stored storedCell, looks []string) Cell {
	cell := Cell{Place: diag.Place{File: s.at.File, Line: stored.row, Column: stored.column}}
	if stored.column <= len(looks) {
		cell.Text = strings.TrimFunc(looks[stored.column-1], invisible)
	}
	x, err := strconv.ParseFloat(stored.value, 64)
	isNumber := (stored.kind == "" || stored.kind == "n") && err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
	switch {
	case isNumber:
		cell.Text, cell.typed = s.wordNumber(x, cell.Text)
	case stored.kind == "d": // a date or a time in ISO 8601
		cell.Text = strings.TrimSuffix(stored.value, "Z")
	}
	switch {
	case stored.isHidden:
		cell.flaw = hidden
	case stored.hasFormula && (stored.value == "" && stored.kind != "str" || s.stale && isNumber && x == 0):
		cell.flaw = uncalculated
	}
	return cell
}

// wordNumber gives a number as it is stored, unless it is shown as a time of day, as a word such as a weekday,
// or with the zeros of a name such as 007 or 30.10.
func (b *book) wordNumber(x float64, shown string) (text string, isNumber bool) {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64) // 9.15 is stored as 9.1500000000000004
	switch same, _ := strconv.ParseFloat(shown, 64); {
	case x >= 0 && x < 1e6 && showsTime(shown, x):
		return b.moment(x), false
	case shown != "" && !strings.ContainsAny(shown, "0123456789-"):
		return shown, false
	case same == x && plainNumber.MatchString(shown):
		return shown, true
	}
	return strconv.FormatFloat(x, 'f', -1, 64), true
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
func (b *book) moment(days float64) string {
	seconds := int64(math.Round(days * day))
	if seconds == day {
		return "24:00:00"
	}
	t := time.Unix(b.dayZero.Unix()+seconds, 0).UTC()
	if seconds < day {
		return t.Format(time.TimeOnly)
	}
	return t.Format(time.DateTime)
}
