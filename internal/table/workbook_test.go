package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func workbook(t testing.TB, sheets map[string][][]any, change func(*excelize.File)) []byte {
	book := excelize.NewFile()
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		book.NewSheet(name)
		for i, row := range sheets[name] {
			if err := book.SetSheetRow(name, fmt.Sprint("A", i+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	book.DeleteSheet("Sheet1")
	if change != nil {
		change(book)
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestAWorkbookAsPeopleFormatIt(t *testing.T) {
	data := workbook(t, map[string][][]any{
		"Notes": {{"start here"}},
		"Week": {
			{"Summer term"}, {}, {"Day", "Start", "Size"},
			{43649, 9.25 / 24, 1200, "a remark beside the table"}, {nil, 14.5 / 24, "1.200"}, {},
			{"Thu", 1, 7}, {"Fri", 9.15, 8.0}, {"Fri", 9.3, 9}, {"Fri", 43649.75, 9}, {"Fri", 43649.34375, 9},
		},
	}, func(book *excelize.File) {
		for cell, format := range map[string]string{"A4": "dddd", "B4": "h:mm", "B5": "h:mm AM/PM", "B7": "[h]:mm", "B10": "hh:mm", "B11": "h.mm", "C4": "#,##0"} {
			style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			book.SetCellStyle("Week", cell, cell, style)
		}
		book.MergeCell("Week", "A4", "A6")
	})
	table, err := Parse("a.xlsx", data, Column{Name: "start"}, Column{Name: "seats", Aliases: []string{"size"}}, Column{Name: "day"}, Column{Name: "room", Optional: true})
	if err != nil {
		t.Fatal(err)
	}
	got := times(table)
	for i, row := range table.Rows {
		seats, _ := row[1].Count()
		got += fmt.Sprintf(" %d:%s,%d%s", table.RowNumbers[i], row[2].Text, seats, row[3].Text)
	}
	if want := "9:15|14:30|24:00|9:15|9:30|18:00|8:15 4:Wednesday,1200 5:Wednesday,1200 7:Thu,7 8:Fri,8 9:Fri,9 10:Fri,9 11:Fri,9"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if at := table.Rows[2][1].Place.String(); at != "a.xlsx[Week]:7:3" {
		t.Errorf("the cell is at %s", at)
	}
}

func TestOneSheetIsChosen(t *testing.T) {
	sheets := map[string][][]any{"Mon": {{"from_x", "to_x"}, {1, 2}}, "Tue": {{"from_x", "to_x"}, {1.234, 4}}}
	data := workbook(t, sheets, nil)
	if _, err := Parse("a.xlsx", data, columns...); err == nil || !strings.Contains(err.Error(), `"Mon" and "Tue" both`) {
		t.Errorf("with two sheets: %v", err)
	}
	if _, err := parse("a.xlsx", data, "Tues", columns); err == nil || !strings.Contains(err.Error(), `"Tue"`) {
		t.Errorf("with a wrong name: %v", err)
	}
	table, err := parse("a.xlsx", data, "tue", columns)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := table.Numbers(); err != nil || got[0][0] != 1.234 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestHugeTablesAreRefused(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 1 << 30})
	archive.Close()
	wide := workbook(t, map[string][][]any{"a": {{"from_x", "to_x"}}}, func(book *excelize.File) {
		for row := range 130 {
			book.SetCellInt("a", fmt.Sprint("XFD", row+2), 1)
		}
	})
	for want, data := range map[string][]byte{
		"unzip size exceeds": packed.Bytes(),
		"too many cells":     wide,
		"longer than 1 MB":   []byte("from_x,to_x\n" + strings.Repeat(",", 2<<20)),
		"larger than 64 MB":  make([]byte, mostBytes+1),
	} {
		if _, err := Parse("a", data, columns...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
