package timetable

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Weekdays is a set of days: a bit for each, from Monday up.
type Weekdays uint8

// EveryDay is the whole week.
const EveryDay Weekdays = 1<<7 - 1

var (
	english = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
	german  = []string{"montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag"}

	dayRange  = regexp.MustCompile(`\s*[-–]\s*| to | bis `)
	dayDivide = regexp.MustCompile(`[\s,;/&+]+(?:and |und )?`)
)

// ParseWeekdays reads "Wednesday", "wed", "Mi", "Mon, Wed", "Mon-Fri" or "daily".
// It refuses numbers, since weeks start on different days and count from zero or one.
func ParseWeekdays(text string) (days Weekdays, err error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if slices.Contains([]string{"daily", "every day", "täglich"}, lower) {
		return EveryDay, nil
	}
	for _, part := range dayDivide.Split(dayRange.ReplaceAllString(lower, "-"), -1) {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		}
		from, to := dayNumber(first), dayNumber(last)
		if from < 0 || to < 0 {
			return 0, fmt.Errorf(`%.40q is not a day of the week; write it like "Wed", "Mon, Thu", "Mon-Fri" or "daily"`, text)
		}
		for days |= 1 << from; from != to; days |= 1 << from {
			from = (from + 1) % 7
		}
	}
	return days, nil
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
