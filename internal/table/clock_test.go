package table

import (
	"fmt"
	"strings"
	"testing"
)

// times reads a column, and words each time or error.
func times(table *Table) string {
	var words []string
	clock := table.Clock(0)
	for _, row := range table.Rows {
		if s, err := clock.Read(row[0]); err != nil {
			words = append(words, err.Error())
		} else {
			words = append(words, strings.TrimSuffix(fmt.Sprintf("%d:%02d:%02d", int(s)/3600, int(s)/60%60, int(s)%60), ":00"))
		}
	}
	return strings.Join(words, "|")
}

func TestTimesOfDay(t *testing.T) {
	for column, want := range map[string]string{
		"9:15|09:15|09:15:00|9h15|9:15 Uhr|9.15|9,15":  "9:15|9:15|9:15|9:15|9:15|9:15|9:15",
		"9:15 AM|2:30pm|12:00 a.m.|12:15\u202fPM|9 pm": "9:15|14:30|0:00|12:15|21:00",
		"9|14 h|24:00|9:15:30|10.00":                   "9:00|14:00|24:00|9:15:30|10:00",
		"0.385416666666667|0,5|0.3854|0.75":            "9:15|12:00|9:15|18:00",
		"0.5313|0.0938|0.65625":                        "12:45|2:15|15:45",
		"2026-10-14T07:15:00Z":                         `"2026-10-14T07:15:00Z" has a time zone, so it may not be what the local clock shows; write the local time, like "09:15"`,
		"9.45|9.3|10.25":                               "9:45|9:30|10:25",
		"09.25|9.50":                                   "9:25|9:50",
		"915|1015|1500":                                "9:15|10:15|15:00",
		"915 am|1015h":                                 "9:15|10:15",
		"43649.3854166667|43649,5":                     "9:15|12:00",
		"915":                                          `"915" could be 9:15, or minutes that make 15:15; write it with a colon`,
		"9.33|10.5":                                    `"9.33" could be 9:33 or 9:20; write it with a colon|"10.5" could be 10:50 or 10:30; write it with a colon`,
		"0915|1015":                                    "9:15|10:15",
		"2019-07-03 09:15:00|2019-07-03T11:00":         "9:15|11:00",
		"9.25":                                         `"9.25" could be 9:25 or 9:15; write it with a colon`,
		"9.5":                                          `"9.5" could be 9:50 or 9:30; write it with a colon`,
		"0.39":                                         `"0.39" has too few digits for a fraction of a day; write it like "09:15"`,
		"3.7.2019 9:15|4.7.2019 9:15":                  `9:15|"4.7.2019 9:15" is on another date than 3.7.2019; keep one day's rows, or give times without dates`,
	} {
		table, err := Parse("a.csv", []byte("start;other\n"+strings.ReplaceAll(column, "|", "\n")), Column{Name: "start"}, Column{Name: "other"})
		if err != nil {
			t.Fatal(err)
		}
		if got := times(table); got != want {
			t.Errorf("%s: got %s, want %s", column, got, want)
		}
	}
	for _, text := range []string{"", "9.75", "25:00", "24:01", "9:60", "9:5", "13:00 PM", "0:15 am", "915", "1015", "9:15 c.t.", "9:15-11:00", "09:15Z", "-1"} {
		if s, err := new(Clock).Read(Cell{Text: text}); err == nil {
			t.Errorf("%q is read as %v", text, s)
		}
	}
}

func TestCounts(t *testing.T) {
	for text, want := range map[string]int{"120": 120, "120.0": 120, "120,00": 120, "1,200": 1200, "1.200": 1200, "1 200": 1200, "1.200e+02": 120, "0": 0, "1.000": -1, "12.5": -1, "-3": -1, "": -1, "1e99": -1} {
		if got, err := (Cell{Text: text}).Count(); want < 0 && err == nil || want >= 0 && (err != nil || got != want) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	if got, err := (Cell{Text: "1.234", typed: true}).Count(); err == nil {
		t.Errorf("the number 1.234 counts %d", got)
	}
}

func FuzzClock(f *testing.F) {
	f.Add("9.15", "2019-07-03 9:15 pm")
	f.Fuzz(func(t *testing.T, a, b string) {
		table := Table{Rows: [][]Cell{{{Text: a}}, {{Text: b}}}}
		if s, err := table.Clock(0).Read(Cell{Text: b}); err == nil && !(s >= 0 && s <= day) {
			t.Errorf("got %v", s)
		}
	})
}
