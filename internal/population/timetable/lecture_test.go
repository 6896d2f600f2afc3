package timetable

import (
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/table"
)

func parse(text string) ([]Lecture, error) {
	t, err := table.Parse("t.csv", []byte(text), columns...)
	if err != nil {
		return nil, err
	}
	lectures, problems := lecturesOf(t)
	if problems != nil {
		return lectures, problems
	}
	return lectures, nil
}

func TestATimetableAsPeopleSaveIt(t *testing.T) {
	want := Lecture{Faculty: "4", Building: "306", Room: "A 1", Seats: 1200, Start: 9.25 * 3600, End: 14 * 3600, Days: 0b101}
	for _, text := range []string{
		"faculty,building,seats,start,end,room,weekday\n4,306,1200,09:15,14:00,A 1,Mon/Wed",
		"\ufeffSommersemester;;\n\nTag;Beginn;Ende;Geba\u0308ude;Raum;Plaetze;Fakultät\nMo, Mi;09.15;14.00;306;A  1;1.200;4\n;;;;;;\nSumme;;;;;1.200;",
		"Number\tCapacity\tEnd Time\tStart Time\tRoom\tBuilding\tDepartment\tDays\n17\t1200.0\t2:00 PM\t9:15 AM\tA 1\t306.0\t4\tMondays and Wednesdays",
		`{"lecture": [{"faculty": 4, "building": 306, "number": 1200, "start": "9:15", "end": "14:00", "room": "A 1", "weekday": ["mon", "wed"]}]}`,
	} {
		got, err := parse(text)
		if err != nil || len(got) != 1 {
			t.Fatalf("%q: %v, %v", text, got, err)
		}
		if got[0].Row, got[0].BuildingAt, got[0].DoorAt = 0, (diag.Place{}), (diag.Place{}); got[0] != want {
			t.Errorf("%q: got %+v", text, got[0])
		}
	}
}

func TestAMistakeNamesItsRow(t *testing.T) {
	for row, want := range map[string]string{
		"a,1,9,11:00,09:00,Wed":  "t.csv:3:13: row 3: this lecture ends at 09:00, before it starts at 11:00",
		"a,1,9,11:00,11:00,Wed":  "row 3: this lecture ends at 11:00, as it starts",
		"a,,9,11:00,12:00,Wed":   "t.csv:3:3: row 3: building is empty",
		"a,1,9.5,11:00,12:00,We": `row 3: seats: "9.5" is not a whole number`,
		"a,1,9,noon,13:00,Wed":   `row 3: start: "noon" is not a time of day`,
		"a,1,9,11:00,12:00,3":    `row 3: weekday: "3" is not a day of the week`,
		"a,1,9,11:00,12:00,":     "row 3: weekday is empty",
		"a,1,9,2:00,4:00,Wed":    "warning: row 3: this lecture starts at 02:00, at night",
	} {
		if _, err := parse("faculty,building,seats,start,end,day\na,1,9,8:00,9:00,Wed\n" + row); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", row, err)
		}
	}
}

func TestSeveralDatesAreNotRunAsOneDay(t *testing.T) {
	const oneDay = "date,faculty,building,seats,start,end\n1.9.2026,a,1,9,8:00,9:00\n,a,1,9,10:00,11:00\n"
	if lectures, err := parse(oneDay); err != nil || len(lectures) != 2 {
		t.Errorf("got %v, %v", lectures, err)
	}
	if _, err := parse(oneDay + "2.9.2026,a,1,9,8:00,9:00"); err == nil || !strings.Contains(err.Error(), "row 4: date: this is another day") {
		t.Errorf("got %v", err)
	}
}

func TestSeveralDaysAreNotRunAsOneUnawares(t *testing.T) {
	for text, want := range map[string]string{
		"when,faculty,building,seats,start,end\nMon,a,1,9,8:00,9:00\nTue,a,1,9,8:00,9:00":               `t.csv:1:1: the column "when" seems to give the weekday`,
		"day,date,faculty,building,seats,start,end\nMon,1.9.,a,1,9,8:00,9:00\nMon,8.9.,a,1,9,8:00,9:00": "row 3: an earlier row for monday has another date",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestACoursesNumberIsNotTakenForItsSeatsUnawares(t *testing.T) {
	_, err := parse("Number,faculty,building,Attendance,start,end\n101,a,1,40,8:00,9:00")
	if err == nil || !strings.Contains(err.Error(), `t.csv:1:1: warning: the column "Number" is taken for the seats`) {
		t.Errorf("got %v", err)
	}
}

func TestWeekdays(t *testing.T) {
	for text, want := range map[string]Weekdays{
		"Mon - Fri": 0b11111, "Sat to Mon": 0b1100001, "Thurs.": 0b1000, "Di + Do": 0b1010, "daily": EveryDay, "T": 0, "MWF": 0b10101, "Mon,": 1,
		"TTh": 0b1010, "TR": 0b1010, "M/W": 0b101, "MoWeFr": 0b10101, "TT": 0, "S": 0, "every\u00a0Friday": 0b10000, "Mon through Wed": 0b111, "Weekdays": 0b11111, "": 0,
	} {
		if got, err := ParseWeekdays(text); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestNeuenheimsTimetableSeatsTenThousand(t *testing.T) {
	lectures, problems := Read(files.Disk(realdata.Path(t, "campus/timetable.json")), "")
	if problems != nil || len(lectures) != 125 || SeatsByFaculty(lectures)["3"] != 3528 {
		t.Fatalf("%d lectures, %v", len(lectures), problems)
	}
	students := make([]Student, 10_000)
	for i := range students {
		students[i].Luck = rng.New(uint64(i))
	}
	Enrol(students, SeatsByFaculty(lectures))
	Assign(students, lectures, quarter)
	for i, s := range students {
		if s.Seats == nil {
			t.Fatalf("student %d has no lecture", i)
		}
	}
}

func FuzzLectures(f *testing.F) {
	f.Add("faculty;building;seats;start;end;day\na;306;1.200;9.15;2 pm;Mon-Fri")
	f.Fuzz(func(t *testing.T, text string) {
		lectures, _ := parse(text)
		for _, l := range lectures {
			if l.Seats < 0 || l.Start < 0 || l.End <= l.Start || l.Days == 0 || l.Building == "" {
				t.Errorf("%+v", l)
			}
		}
	})
}
