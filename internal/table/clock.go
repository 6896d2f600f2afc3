package table

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const day = 24 * 3600 // seconds

var (
	datePrefix  = regexp.MustCompile(`^(\d{4}-\d\d-\d\d|\d{1,4}[./]\d\d?[./]\d{2,4}),?[ t]+`)
	clockText   = regexp.MustCompile(`^(\d\d?)(?:([:.,h]) ?(\d\d?)(?:[:.](\d\d)(?:\.0+)?)?)? ?(?:([ap])\.? ?m\.?|(uhr|h|hrs?))?$`)
	digitsOnly  = regexp.MustCompile(`^(\d\d?)([0-5]\d)( ?[ap]\.? ?m\.?| ?h| ?hrs| uhr)?$`)
	dayFraction = regexp.MustCompile(`^0?[.,]\d+$`)
	zoned       = regexp.MustCompile(`:\d\d(?:\.\d+)? ?(?:z|utc|gmt|\+\d\d:?\d\d)$|:\d\d:\d\d(?:\.\d+)?-\d\d:?\d\d$`)
	dayCount    = regexp.MustCompile(`^(\d{5})([.,]\d+)$`) // a spreadsheet's date and time, with no format
)

// Clock reads the times of day in some of a table's columns.
type Clock struct {
	minutesAfterPoint bool   // a time such as 9.15 shows that 9.25 is not a quarter past
	digitsOnly        bool   // one such as 0915 or 1500 shows that 915 is not a count of minutes
	date              string // the first that any has
}

// Clock returns a reader that has seen all the times in those columns, since some explain others.
func (t *Table) Clock(columns ...int) *Clock {
	c := &Clock{}
	for _, row := range t.Rows {
		for _, column := range columns {
			date, text := splitDate(row[column])
			c.date = cmp.Or(c.date, date)
			if p := digitsOnly.FindStringSubmatch(text); p != nil {
				c.digitsOnly = c.digitsOnly || len(p[1]) == 2 && p[1][0] == '0' || whole(p[1]+p[2]) > day/60
			}
			if p := clockText.FindStringSubmatch(text); p != nil && isPoint(p[2]) && p[1] != "0" && len(p[3]) == 2 && whole(p[3]) < 60 {
				minute := whole(p[3]) // 9.33 and 9.25 may be decimal hours
				c.minutesAfterPoint = c.minutesAfterPoint || minute%5 == 0 && minute%25 != 0 || len(p[1]) == 2 && p[1][0] == '0'
			}
		}
	}
	return c
}

// Read returns the seconds since midnight of 9:15, 09.15, 9h15, 0915, 9:15 AM, 9 pm, 9:15:30, or a spreadsheet's
// fraction of a day. A date before the time must be the same throughout. The error does not name the place.
func (c *Clock) Read(cell Cell) (float64, error) {
	date, text := splitDate(cell)
	if date != "" && date != c.date {
		return 0, fmt.Errorf("%.40q is on another date than %s; keep one day's rows, or give times without dates", cell.Text, c.date)
	}
	if zoned.MatchString(text) {
		return 0, fmt.Errorf(`%.40q has a time zone, so it may not be what the local clock shows; write the local time, like "09:15"`, cell.Text)
	}
	if dayFraction.MatchString(text) {
		return fraction(cell, text)
	}
	if p := digitsOnly.FindStringSubmatch(text); p != nil && whole(p[1]) <= 24 {
		if minutes := whole(p[1] + p[2]); !c.digitsOnly && p[3] == "" && minutes <= day/60 {
			return 0, fmt.Errorf("%q could be %s:%s, or minutes that make %d:%02d; write it with a colon", cell.Text, p[1], p[2], minutes/60, minutes%60)
		}
		text = p[1] + ":" + p[2] + p[3]
	}
	return c.hoursAndMinutes(cell, text)
}

func (c *Clock) hoursAndMinutes(cell Cell, text string) (float64, error) {
	wrong := fmt.Errorf(`%.40q is not a time of day; write it like "09:15" or "2:30 PM"`, cell.Text)
	p := clockText.FindStringSubmatch(text)
	if p == nil || len(p[3]) == 1 && !isPoint(p[2]) {
		return 0, wrong
	}
	hour, minute, second, half := whole(p[1]), whole(p[3]), whole(p[4]), p[5]
	if len(p[3]) == 1 {
		minute *= 10 // a spreadsheet drops the zero of 9.30
	}
	if decimal := isPoint(p[2]) && p[4]+half == "" && p[6] != "uhr" && !c.minutesAfterPoint; decimal && minute < 60 && minute != 0 {
		return 0, fmt.Errorf("%q could be %d:%02d or %d:%02d; write it with a colon", cell.Text, hour, minute, hour, (minute*60+50)/100)
	}
	if minute > 59 || second > 59 || half != "" && (hour < 1 || hour > 12) {
		return 0, wrong
	}
	if half != "" {
		hour = hour%12 + 12*strings.Count(half, "p")
	}
	if seconds := hour*3600 + minute*60 + second; seconds <= day {
		return float64(seconds), nil
	}
	return 0, wrong
}

// fraction reads a part of a day. One that was saved with few digits is taken to the nearest minute.
func fraction(cell Cell, text string) (float64, error) {
	digits := text[strings.IndexAny(text, ".,")+1:]
	x, _ := strconv.ParseFloat("0."+digits, 64)
	minutes := x * day / 60
	nearest, lost := math.Round(minutes), math.Pow10(-len(digits))*day/60/2
	switch {
	case len(digits) < 4 && math.Abs(minutes-nearest) > 1e-6:
		return 0, fmt.Errorf(`%q has too few digits for a fraction of a day; write it like "09:15"`, cell.Text)
	case math.Abs(minutes-nearest) <= lost+1e-9: // 0.53125 loses exactly that much as 0.5313
		return 60 * nearest, nil
	}
	return math.Round(x * day), nil
}

func splitDate(cell Cell) (date, rest string) {
	rest = strings.ToLower(strings.Join(strings.Fields(cell.Text), " "))
	if found := datePrefix.FindStringSubmatch(rest); found != nil {
		return found[1], rest[len(found[0]):]
	}
	if found := dayCount.FindStringSubmatch(rest); found != nil {
		return "day " + found[1], found[2]
	}
	return "", rest
}

func isPoint(mark string) bool { return mark == "." || mark == "," }

// whole reads digits; none are zero.
func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
