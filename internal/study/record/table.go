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
)

// Table writes rows, which are structs with csv tags, as they come.
type Table[T any] struct {
	out   *csv.Writer
	cells []string
}

// NewTable writes the header.
func NewTable[T any](w io.Writer) *Table[T] {
	t := &Table[T]{csv.NewWriter(w), columns[T]()}
	_ = t.out.Write(t.cells) // the writer keeps its error for Flush
	return t
}

func columns[T any]() (names []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		names = append(names, field.Tag.Get("csv"))
	}
	return names
}

// Add writes a row.
func (t *Table[T]) Add(row T) {
	value := reflect.ValueOf(row)
	for i := range t.cells {
		t.cells[i] = format(value.Field(i))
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
		return Text(v.String())
	case math.IsNaN(v.Float()):
		return ""
	}
	return strconv.FormatFloat(Round(v.Float()), 'f', -1, 64)
}

// Round rounds to the three decimals that the files keep.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding zero turns −0 into 0

// Text returns a name as a CSV cell that a spreadsheet will not take for a formula.
func Text(name string) string {
	if strings.IndexAny(strings.TrimLeft(name, " "), "=+-@'\t\r\n") == 0 {
		return "'" + name
	}
	return name
}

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
	var order []int
	for _, name := range columns[T]() {
		if order = append(order, slices.Index(header, name)); order[len(order)-1] < 0 {
			return fmt.Errorf("it has no column %q", name)
		}
	}
	var row T
	for value := reflect.ValueOf(&row).Elem(); ; visit(row) {
		cells, err := in.Read()
		if *line = 0; errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		*line, _ = in.FieldPos(0)
		for i, column := range order {
			if !parse(cells[column], value.Field(i)) {
				return fmt.Errorf("%q does not belong in the column %q", cells[column], columns[T]()[i])
			}
		}
	}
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
