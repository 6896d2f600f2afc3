package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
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

// edited returns a workbook with a text replaced in all its parts, for what the library will not write.
func edited(t *testing.T, data []byte, from, to string) []byte {
	old, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	parts := map[string]string{}
	for _, member := range old.File {
		text, _ := fs.ReadFile(old, member.Name)
		parts[member.Name] = strings.ReplaceAll(string(text), from, to)
	}
	return archiveOf(t, parts)
}

func archiveOf(t *testing.T, parts map[string]string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range parts {
		w, _ := archive.Create(name)
		io.WriteString(w, text)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func TestACellIsWhatItsWriterSaw(t *testing.T) {
	data := workbook(t, map[string][][]any{"a": {{"name"}, {7}, {30.1}, {306}, {"007"}, {42187.375}, {1234.5}}}, func(book *excelize.File) {
		book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)})
		for cell, format := range map[string]string{"A2": "000", "A3": "0.00", "A4": "0.000", "A6": "yyyy-mm-dd hh:mm", "A7": "#,##0"} {
			style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			book.SetCellStyle("a", cell, cell, style)
		}
		book.SetCellFormula("a", "A8", "A2+1")
	})
	table, err := Parse("a.xlsx", edited(t, data, ` t="str"><f>A2+1</f>`, "><f>A2+1</f><v>8</v>"), Column{Name: "name"})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range table.Rows {
		got = append(got, row[0].Label())
	}
	if want := []string{"007", "30.10", "306", "007", "2019-07-03 09:00:00", "1234.5", "8"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWhatAWorkbookLeavesOpenIsRefused(t *testing.T) {
	with := func(change func(*excelize.File)) []byte {
		return workbook(t, map[string][][]any{"a": {{"from_x", "to_x"}, {1, 2}, {3, 4}}}, change)
	}
	formula := func(book *excelize.File) { book.SetCellFormula("a", "B4", "B3+1") }
	lazy := with(func(book *excelize.File) {
		formula(book)
		book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)})
	})
	for want, data := range map[string][]byte{
		"a:3:1: row 3 is hidden":    with(func(book *excelize.File) { book.SetRowVisible("a", 3, false) }),
		"a:4:2: this formula's":     edited(t, with(formula), ` t="str"`, ""),
		"result is not in the file": edited(t, lazy, ` t="str"><f>B3+1</f>`, "><f>B3+1</f><v>0</v>"),
		"OpenDocument":              archiveOf(t, map[string]string{"content.xml": ""}),
		"Apple's Numbers":           archiveOf(t, map[string]string{"Index/Document.iwa": ""}),
		"a zip archive":             archiveOf(t, map[string]string{"a.csv": ""}),
	} {
		if _, err := Parse("a", data, columns...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHugeTablesAreRefused(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 1 << 30})
	archive.Close()
	far := edited(t, workbook(t, map[string][][]any{"a": {{"from_x", "to_x"}, {1, 2}}}, nil), `<row r="2"`, `<row r="2000000000"`)
	for want, data := range map[string][]byte{
		"once unpacked: 1 GiB is over": packed.Bytes(),
		"cannot read this":             far,
		"a:2: columns in a table":      []byte("from_x,to_x\n" + strings.Repeat(",", 2<<20)),
		"a: rows in a table":           []byte("from_x,to_x\n" + strings.Repeat("1\n", 1<<20)),
	} {
		if _, err := Parse("a", data, columns...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	s := sheet{book: &book{room: 100}}
	if err := s.put(make([][]Cell, 2), 1, 101, Cell{}); err == nil || !strings.Contains(err.Error(), "cells in a workbook") {
		t.Errorf("with no room: %v", err)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`<row hidden="0"><c><v>1.5</v></c><c r="B2" t="inlineStr"><is><t>2</t></is></c></row><row r="4"><c t="str"><f>A2</f><v>3</v></c></row></sheetData><mergeCells><mergeCell ref="B2:B4"/></mergeCells><sheetData>`)
	f.Add(`<row r="-1"><c><v>1</v></c></row>`)
	f.Add("<row></c>")
	plain := workbook(f, map[string][][]any{"a": {{"from_x", "to_x"}}}, nil)
	f.Fuzz(func(t *testing.T, rows string) {
		got, err := Parse("a.xlsx", edited(t, plain, "</sheetData>", rows+"</sheetData>"), columns...)
		if err == nil && len(got.Rows) == 0 || err != nil && (!strings.HasPrefix(err.Error(), "a.xlsx") || strings.Contains(err.Error(), "runtime error")) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}
