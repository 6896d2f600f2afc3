package record

import (
	"slices"
	"strings"
	"testing"
)

func TestATableThatASpreadsheetSavedAgain(t *testing.T) {
	const written = "seconds,present,left\n0.5,1200,0\n2.25,1,1199\n"
	for saved, want := range map[string]string{
		"\ufeff\"seconds\";\"present\";\"left\"\r\n0,5;1200,00;0\r\n2,25;1;1199\r\n;;\r\n": "",
		"seconds,present,left\r\n2.25,1,1199\r\n0.5,1200,0\r\n":                            "timeline.csv:3: this file is damaged (its rows have been sorted)",
		"seconds;present;left\r\n0,5;1200;0\r\n2,3;1;1199\r\n":                             "rows or digits are lost",
	} {
		folder := folderWith(t, TimelineFile, saved)
		err := CheckSaved(folder, TimelineFile, int64(len(written)))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
		var got []Moment
		err = Rows(folder, TimelineFile, func(m Moment) { got = append(got, m) })
		if want == "" && (err != nil || !slices.Equal(got, []Moment{{Seconds: 0.5, Present: 1200}, {Seconds: 2.25, Present: 1, Left: 1199}})) {
			t.Errorf("%q: got %v, %v", saved, got, err)
		}
	}
}
