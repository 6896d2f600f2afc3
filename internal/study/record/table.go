package record

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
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

// Rows reads one of a run folder's tables, a row at a time. It skips columns that it does not know.
func Rows[T any](folder, name string, visit func(T)) error {
	at := diag.Place{File: filepath.Join(folder, name)}
	file, err := os.Open(at.File)
	if err != nil {
		return diag.Errorf(at, "cannot read it: %v; %s", errors.Unwrap(err), cure)
	}
	defer file.Close()
	in := csv.NewReader(file)
	if err := scan(in, &at.Line, visit); err != nil {
		return diag.Errorf(at, "this file is damaged (%v); %s", err, cure)
	}
	return nil
}

func scan[T any](in *csv.Reader, line *int, visit func(T)) error {
	in.ReuseRecord = true
	header, err := in.Read()
	if err != nil {
		return errors.New("it has no header")
	}
	header[0] = strings.TrimPrefix(header[0], "\ufeff")
	reader, err := newRowReader[T](header)
	if err != nil {
		return err
	}
	for {
		cells, err := in.Read()
		if *line = 0; errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		*line, _ = in.FieldPos(0)
		if err := reader.read(cells); err != nil {
			return err
		}
		visit(reader.row)
	}
}

// rowReader knows where a file has each column.
type rowReader[T any] struct {
	row    T
	header []string
	order  []int // for each field, its column or −1
	keys   []int // the columns of the map
	prefix string
}

func newRowReader[T any](header []string) (*rowReader[T], error) {
	fields, prefix := columns[T]()
	r := &rowReader[T]{header: slices.Clone(header), prefix: prefix}
	for _, c := range fields {
		i := slices.Index(header, c.name)
		if i < 0 && !c.optional {
			return nil, fmt.Errorf("it has no column %q", c.name)
		}
		r.order = append(r.order, i)
	}
	for i, name := range header {
		if prefix != "" && strings.HasPrefix(name, prefix) && !slices.Contains(r.order, i) {
			r.keys = append(r.keys, i)
		}
	}
	return r, nil
}

func (r *rowReader[T]) read(cells []string) error {
	value := reflect.ValueOf(&r.row).Elem()
	misfit := func(column int) error {
		return fmt.Errorf("%q does not belong in the column %q", cells[column], r.header[column])
	}
	for i, column := range r.order {
		if column < 0 {
			parse("", value.Field(i)) // leaves NaN, or else zero
		} else if !parse(cells[column], value.Field(i)) {
			return misfit(column)
		}
	}
	if len(r.keys) == 0 {
		return nil
	}
	numbers := map[string]float64{}
	for _, column := range r.keys {
		var x float64
		if !parse(cells[column], reflect.ValueOf(&x).Elem()) {
			return misfit(column)
		}
		numbers[strings.TrimPrefix(r.header[column], r.prefix)] = x
	}
	value.Field(len(r.order)).Set(reflect.ValueOf(numbers))
	return nil
}

func parse(cell string, into reflect.Value) bool {
	switch {
	case into.CanInt():
		n, err := strconv.ParseInt(cell, 10, into.Type().Bits())
		into.SetInt(n)
		return err == nil
	case into.CanUint():
		n, err := strconv.ParseUint(cell, 10, into.Type().Bits())
		into.SetUint(n)
		return err == nil
	case !into.CanFloat():
		into.SetString(strings.TrimPrefix(cell, "'"))
	case cell == "":
		into.SetFloat(math.NaN())
	default:
		x, ok := parseNumber(cell)
		into.SetFloat(x)
		return ok
	}
	return true
}

func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}
