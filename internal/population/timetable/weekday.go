package timetable

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/throng-crowd/throng/internal/table"
)

// Weekdays is a set of days: a bit for each, from Monday up.
type Weekdays uint8

// EveryDay is the whole week.
const EveryDay Weekdays = 1<<7 - 1

var (
	english = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
	german  = []string{"montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag"}

	dayRange  = regexp.MustCompile(` ?[-–—‑] ?| (?:to|through|thru|bis) `)
	dayDivide = regexp.MustCompile(`[ ,;/&+|]+(?:and |und )?`)

	// dayLetters is how American registrars write days, and MoWeFr.
	dayLetters = regexp.MustCompile(`^(mon?|m)?(tue?|t)?(wed?|w)?(thu?|r)?(fri?|f)?(sat?)?(sun?|u)?$`)

	wholeWeeks = map[string]Weekdays{"daily": EveryDay, "every day": EveryDay, "täglich": EveryDay, "weekdays": 0b11111, "weekends": 0b1100000}
)

// ParseWeekdays reads "Wednesday", "wed", "Mi", "Mon, Wed", "Mon-Fri", "MWF", "TTh" or "daily". It refuses numbers,
// since weeks start on different days and count from zero or one; and a lone "T" or "S".
func ParseWeekdays(text string) (Weekdays, error) {
	lower := strings.TrimRight(strings.ToLower(table.Cell{Text: text}.Label()), ",; ")
	days := cmp.Or(wholeWeeks[lower], listedDays(strings.TrimPrefix(lower, "every ")), letteredDays(lower))
	if days == 0 {
		return 0, fmt.Errorf(`%.40q is not a day of the week; write it like "Wed", "Mon, Thu", "Mon-Fri" or "daily"`, text)
	}
	return days, nil
}

// namesDays reports whether a cell is unlikely to be anything but days. A room may be called "M".
func namesDays(text string) bool {
	_, err := ParseWeekdays(text)
	return err == nil && len(text) > 1
}

func listedDays(text string) (days Weekdays) {
	for _, part := range dayDivide.Split(dayRange.ReplaceAllString(text, "-"), -1) {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		}
		from, to := dayNumber(first), dayNumber(last)
		if from < 0 || to < 0 {
			return 0
		}
		for days |= 1 << from; from != to; days |= 1 << from {
			from = (from + 1) % 7
		}
	}
	return days
}

func letteredDays(text string) (days Weekdays) {
	if text == "m-f" {
		return wholeWeeks["weekdays"]
	}
	found := dayLetters.FindStringSubmatch(dayDivide.ReplaceAllString(text, ""))
	for day := 0; day < len(found)-1 && text != "t"; day++ {
		if found[day+1] != "" {
			days |= 1 << day
		}
	}
	return days
}

// dayNumber returns −1 for what is neither a day's name nor two or more of its first letters.
func dayNumber(word string) int {
	word = strings.TrimSuffix(word, ".")
	for i := range english {
		if len(word) >= 2 && (strings.HasPrefix(english[i]+"s", word) || strings.HasPrefix(german[i]+"s", word)) {
			return i
		}
	}
	return -1
}

// String lists the days in lower case.
func (d Weekdays) String() string {
	var names []string
	for i, name := range english {
		if d>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
