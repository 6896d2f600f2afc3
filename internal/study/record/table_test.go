package record

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/table"
)

type sparse struct {
	Name  string             `csv:"name"`
	Fixed float64            `csv:"mean_fixed,optional"`
	Count int                `csv:"count,optional"`
	Means map[string]float64 `csv:"mean_"`
}

func scanned[T any](text string) (rows []T, err error) {
	in, err := table.NewStream(strings.NewReader(text))
	if err == nil {
		err = scan(in, new(int), func(row T) { rows = append(rows, row) })
	}
	return rows, err
}

func TestAMapHasAColumnForEachKey(t *testing.T) {
	var file bytes.Buffer
	table := NewTable[sparse](&file, "a", "b", "c")
	table.Add(sparse{"x", 1, 2, map[string]float64{"a": 0.5, "c": math.Inf(1)}})
	if want := "name,mean_fixed,count,mean_a,mean_b,mean_c\nx,1,2,0.5,,\n"; table.Flush() != nil || file.String() != want {
		t.Fatalf("got %q, want %q", file.String(), want)
	}
	rows, err := scanned[sparse](file.String())
	if err != nil || len(rows[0].Means) != 3 || rows[0].Means["a"] != 0.5 || !math.IsNaN(rows[0].Means["b"]) {
		t.Errorf("%+v: %v", rows, err)
	}
}

func TestOptionalColumnsMayBeAbsent(t *testing.T) {
	if rows, err := scanned[sparse]("name\nx\n"); err != nil || !math.IsNaN(rows[0].Fixed) || rows[0].Count != 0 {
		t.Errorf("%+v: %v", rows, err)
	}
	if _, err := scanned[sparse]("count\n1\n"); err == nil {
		t.Error("a file without the name was read")
	}
}

func FuzzRows(f *testing.F) {
	f.Add("name,mean_fixed,count,mean_a\nx,1,2,0.5\n'=y,,3,\n")
	f.Add("\ufeffmean_,name\r\n1e999,\"a\"\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		rows, _ := scanned[sparse](text)
		for _, row := range rows {
			if math.IsInf(row.Fixed, 0) {
				t.Errorf("%q gave %+v", text, row)
			}
		}
	})
}
