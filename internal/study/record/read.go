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

// Rows reads one of a run folder's tables, a row at a time. It skips columns that it does not know.
func Rows[T any](folder, name string, visit func(T)) error {
	return stream(folder, name, func(in *table.Stream, line *int) error { return scan(in, line, visit) })
}

// stream opens a table, and words what goes wrong in reading it, at the line if there is one.
func stream(folder, name string, read func(in *table.Stream, line *int) error) error {
	at := diag.Place{File: filepath.Join(folder, name)}
	file, err := os.Open(at.File)
	if err != nil {
		return diag.Errorf(at, "cannot read it: %v; %s", errors.Unwrap(err), cure)
	}
	defer file.Close()
	in, err := table.NewStream(file)
	if err == nil {
		err = read(in, &at.Line)
	}
	if err != nil {
		return diag.Errorf(at, "this file is damaged (%v); %s", err, cure)
	}
	return nil
}

func eachRow(in *table.Stream, line *int, read func(cells []string) error) error {
	for {
		cells, err := in.Next()
		if *line = 0; errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		*line = in.Line()
		if err := read(cells); err != nil {
			return err
		}
	}
}

func scan[T any](in *table.Stream, line *int, visit func(T)) error {
	reader, err := newRowReader[T](in)
	if err != nil {
		return err
	}
	return eachRow(in, line, func(cells []string) error {
		err := reader.read(cells)
		if err == nil {
			visit(reader.row)
		}
		return err
	})
}

// CheckSaved checks a table that no longer has the size with which it was written, as after a spreadsheet has saved it.
// Written our way again it must be no shorter, and its times must still rise.
func CheckSaved(folder, name string, written int64) error {
	const slack = 1 // seconds; rows of one tick come in any order
	return stream(folder, name, func(in *table.Stream, line *int) error {
		var size byteCount
		out, latest := csv.NewWriter(&size), 0.0
		_ = out.Write(in.Header) // counting cannot fail
		err := eachRow(in, line, func(cells []string) error {
			if seconds, _ := in.Number(cells[0]); in.Header[0] == "seconds" {
				if latest = max(latest, seconds); seconds < latest-slack {
					return errors.New("its rows have been sorted")
				}
			}
			for i, cell := range cells {
				if _, isNumber := in.Number(cell); isNumber {
					cells[i] = strings.ReplaceAll(cell, ",", ".")
				}
			}
			return out.Write(cells)
		})
		if out.Flush(); err == nil && int64(size) < written {
			return errors.New("it is shorter than when it was written, so rows or digits are lost")
		}
		return err
	})
}

type byteCount int64

func (n *byteCount) Write(data []byte) (int, error) {
	*n += byteCount(len(data))
	return len(data), nil
}

// rowReader knows where a file has each column.
type rowReader[T any] struct {
	row    T
	in     *table.Stream
	order  []int // for each field, its column or −1
	keys   []int // the columns of the map
	prefix string
}

func newRowReader[T any](in *table.Stream) (*rowReader[T], error) {
	fields, prefix := columns[T]()
	r, header := &rowReader[T]{in: in, prefix: prefix}, in.Header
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
		return fmt.Errorf("%q does not belong in the column %q", cells[column], r.in.Header[column])
	}
	for i, column := range r.order {
		if column < 0 {
			r.parse("", value.Field(i)) // leaves NaN, or else zero
		} else if !r.parse(cells[column], value.Field(i)) {
			return misfit(column)
		}
	}
	if len(r.keys) == 0 {
		return nil
	}
	numbers := map[string]float64{}
	for _, column := range r.keys {
		var x float64
		if !r.parse(cells[column], reflect.ValueOf(&x).Elem()) {
			return misfit(column)
		}
		numbers[strings.TrimPrefix(r.in.Header[column], r.prefix)] = x
	}
	value.Field(len(r.order)).Set(reflect.ValueOf(numbers))
	return nil
}

func (r *rowReader[T]) parse(cell string, into reflect.Value) bool {
	switch {
	case into.CanInt():
		n, err := strconv.ParseInt(r.digits(cell), 10, into.Type().Bits())
		into.SetInt(n)
		return err == nil
	case into.CanUint():
		n, err := strconv.ParseUint(r.digits(cell), 10, into.Type().Bits())
		into.SetUint(n)
		return err == nil
	case !into.CanFloat():
		into.SetString(strings.TrimPrefix(cell, "'"))
	case cell == "":
		into.SetFloat(math.NaN())
	default:
		x, ok := r.in.Number(cell)
		into.SetFloat(x)
		return ok
	}
	return true
}

// digits undoes the 12.00 or 1,200 that a column's format makes of a whole number.
func (r *rowReader[T]) digits(cell string) string {
	if strings.ContainsAny(cell, ".,") {
		if x, ok := r.in.Number(cell); ok {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	return cell
}

func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}
