package table

import (
	"reflect"
	"strings"
	"testing"
)

var columns = []Column{{Name: "from_x", Unit: "m"}, {Name: "to_x", Unit: "m"}}

func numbers(text string) ([][]float64, error) {
	t, err := Parse("a.csv", []byte(text), columns...)
	if err != nil {
		return nil, err
	}
	return t.Numbers()
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := [][]float64{{1.5, -2}, {1234.25, 4.125}}
	const plain = "from_x,to_x\n1.5,-2\n1234.25,4.125\n"
	for name, text := range map[string]string{
		"plain":          plain,
		"Windows":        "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n") + "\x1a",
		"old Mac":        strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16":         "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		"German":         "sep=;\nfrom_x;to_x\n1,5;−2\n1.234,25;4,125",
		"French":         "from_x;to_x\n1,5;-2\n1\u202f234,25;4,125",
		"quoted commas":  "\"from_x\",\"to_x\"\n\"1,5\",\"-2\"\n\"1234,25\",\"4,125\"",
		"thousands":      "from_x,to_x\n1.5,-2\n\"1,234.25\",4.125",
		"tabs":           "note\tfrom_x\tto_x\n\t1.5\t-2\nx\t1234.25\t4.125",
		"blanks":         "from_x   to_x\n  1.5  -2\n1234.25 4.125 ",
		"titles":         "Routes, from_x and to_x;;\n;;\nFrom X (m);TO-X [metres];\n\n1.5;-2;\n# half way\n;;\n1234.25 m;4.125;\n",
		"other columns":  "id, to_x, note, from_x\n#1, -2, \"a,\nb\", 1.5\n#2, 4.125, 5\" wide, 1.23425e3",
		"units row":      "id,from_x,to_x\n-,m,[metres]\n1,1.5,-2\n2,1234.25,4.125",
		"JSON":           `[{"from_x": 1.5, "to_x": -2}, {"note": [1], "to_x": 4.125, "from_x": "1234.25"}]`,
		"JSON in a key":  "// routes\n{\"tags\": [\"a\"], \"data\": {\"rows\": [{\"From X\": 1.5, \"to_x\": -2}, {\"From X\": 1234.25, \"to_x\": 4.125},]}}",
		"JSON of lists":  `[["to_x", "from_x"], [-2, 1.5], [4.125, 1234.25]]`,
		"totals":         "id,from_x,to_x\na,1.5,-2\nSubtotal,1.5,\nb,1234.25,4.125\nGrand total:,,2.125",
		"sums":           "id,from_x,to_x\n,-,-\na,1.5,-2\nb,1234.25,4.125\nSum,1235.75,2.13",
		"Markdown":       "| from_x | to_x |\n|---|---:|\n| 1.5 | -2 |\n| 1234.25 | 4.125 |",
		"pasted":         "from\u00a0x,to_x\n“1.5”,\u00a0–2\n=\"1234.25\",4.125\u200b",
		"JSON, pasted":   "[{“from_x”:\u00a01.5, “to_x”: –2}, {“from_x”: 1234.25, “to_x”: 4.125}]",
		"header repeats": "from_x,to_x\n1.5,-2\nfrom_x,to_x\n1234.25,4.125",
	} {
		if got, err := numbers(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestBadTablesNameThePlaceAndTheCure(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "a.csv: the file is empty",
		"PK\x03\x04":                       "damaged, or was cut short",
		"\xd0\xcf\x11\xe0":                 "an old Excel workbook",
		"<html><table>":                    "a web page",
		"from_x;to_x\n987;1.234":           `"1.234" could be 1.234 or 1234`,
		"id,from_x,to_x\na,1,2\nTotal,5,2": `a.csv:3:1: this last row, "Total", could be a total`,
		"[{\"from_x\": 1,\n \"to_x\": }]":  "a.csv:2:10: unexpected '}'",
		"[{\"from_x\": 1, \"to_x\": 2},\n {\"from_x\": 1}]":                  "a.csv:2:2: to_x is empty",
		`[{"from_x": 1, "to_x": 2, "to_x": 3}]`:                              `a.csv:1:27: the key "to_x" is here twice`,
		`[{"from_x": 1, "to_x": 2}, 3]`:                                      "a.csv:1:28: this is not a row",
		`{"a": [{"from_x": 1, "to_x": 2}], "b": [{"from_x": 1, "to_x": 2}]}`: "a second list",
		`{"from_x": 1}`:                   "found no list",
		strings.Repeat("[", 300):          "nested too deeply",
		"1,2\n3,4":                        "a.csv:1: found no header row",
		"from_x,to_x\n\n":                 "a.csv:1:1: there are no rows",
		"from_x,to_y\n1,2":                `no column "to_x"`,
		"from_x,to_x,To X\n1,2,3":         `a.csv:1:13: the header has the column "to_x" twice`,
		"from_x (cm),to_x\n1,2":           `is in "cm"`,
		"from_x,to_x\n1,5,2,5":            "a.csv:2:5: this row has more cells",
		"from_x,to_x\ncm,cm\n1,2":         `a.csv:2:1: from_x must be a number, not "cm"`,
		"from_x,to_x\n1":                  "to_x is empty",
		"from_x,to_x\n1,NaN":              `a.csv:2:3: to_x must be a number, not "NaN"`,
		"from_x,to_x\n1,1e999":            "must be a number",
		"from_x,to_x\n#N/A,1":             "the spreadsheet's error #N/A",
		"from_x,to_x\n\"1,234\",2":        `"1,234" could be 1234 or 1.234`,
		"from_x;to_x\n1,5;2.5\n1.234;0":   `"1.234" could be 1.234 or 1234`,
		"from_x,to_x,n\n1,2,\"a\n3,4,b\n": "runs on over the next rows",
	} {
		if got, err := numbers(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("title\nfrom_x;to_x\n\"1,5\";2\n")
	f.Add(`{"rows": [{"from_x": 1, "to_x": "2"}]}`)
	f.Add(string(workbook(f, map[string][][]any{"a": {{"from_x", "to_x"}, {1, 2}}}, nil)))
	f.Fuzz(func(t *testing.T, text string) {
		got, err := numbers(text)
		if err == nil && len(got) == 0 || err != nil && !strings.HasPrefix(err.Error(), "a.csv") {
			t.Errorf("got %v, %v", got, err)
		}
	})
}
