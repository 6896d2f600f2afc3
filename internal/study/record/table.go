package record

import (
	"encoding/csv"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/table"
)

// Table writes rows, which are structs with csv tags, as they come.
//
// A column whose tag ends in ",optional" may be absent from a file that is read. The last field may be a map of
// numbers, which has a column for each key: its tag, and then the key.
type Table[T any] struct {
	out   *csv.Writer
	keys  []string
	cells []string
}

// NewTable writes the header. The keys are those of the rows' map.
func NewTable[T any](w io.Writer, keys ...string) *Table[T] {
	t := &Table[T]{out: csv.NewWriter(w), keys: keys}
	fields, prefix := columns[T]()
	for _, c := range fields {
		t.cells = append(t.cells, c.name)
	}
	for _, key := range keys {
		t.cells = append(t.cells, prefix+key)
	}
	_ = t.out.Write(t.cells) // the writer keeps its error for Flush
	return t
}

type column struct {
	name     string
	optional bool
}

// columns returns those of a row's fields, and the tag of its map.
func columns[T any]() (fields []column, prefix string) {
	for field := range reflect.TypeFor[T]().Fields() {
		name, optional := strings.CutSuffix(field.Tag.Get("csv"), ",optional")
		if field.Type.Kind() == reflect.Map {
			return fields, name
		}
		fields = append(fields, column{name, optional})
	}
	return fields, ""
}

// Add writes a row.
func (t *Table[T]) Add(row T) {
	value, fields := reflect.ValueOf(row), len(t.cells)-len(t.keys)
	for i := range fields {
		t.cells[i] = format(value.Field(i))
	}
	for i, key := range t.keys {
		t.cells[fields+i] = ""
		if number := value.Field(fields).MapIndex(reflect.ValueOf(key)); number.IsValid() {
			t.cells[fields+i] = format(number)
		}
	}
	_ = t.out.Write(t.cells)
}

// Flush writes what is buffered, and returns the first error in writing.
func (t *Table[T]) Flush() error {
	t.out.Flush()
	return t.out.Error()
}

func format(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case !v.CanFloat():
		return table.Inert(v.String())
	case math.IsNaN(v.Float()) || math.IsInf(Round(v.Float()), 0):
		return ""
	}
	return strconv.FormatFloat(Round(v.Float()), 'f', -1, 64)
}

// Round rounds to the three decimals that the files keep.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding zero turns −0 into 0
