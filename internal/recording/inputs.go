package recording

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/sim"
)

// Inputs are written by walking their type, so a field that is added to them is recorded with no
// change here. The one exception is a reload, which is recorded as an edition.
var reloadType = reflect.TypeFor[*sim.Reload]()

// shape spells out a type, or says which part of it is not plain data.
func shape(t reflect.Type) (string, error) {
	switch kind := t.Kind(); {
	case t == reloadType:
		return "reload", nil
	case kind >= reflect.Bool && kind <= reflect.Uint64, kind == reflect.Float32, kind == reflect.Float64, kind == reflect.String:
		return kind.String(), nil
	case kind == reflect.Array:
		element, err := shape(t.Elem())
		return fmt.Sprintf("[%d]%s", t.Len(), element), err
	case kind == reflect.Slice, kind == reflect.Pointer:
		element, err := shape(t.Elem())
		return kind.String() + " " + element, err
	case kind == reflect.Struct:
		return structShape(t)
	}
	return "", fmt.Errorf("a %v cannot be recorded", t)
}

func structShape(t reflect.Type) (string, error) {
	var fields []string
	for field := range t.Fields() {
		if !field.IsExported() {
			return "", fmt.Errorf("%v.%s cannot be recorded, since it is not exported", t, field.Name)
		}
		inner, err := shape(field.Type)
		if err != nil {
			return "", fmt.Errorf("in %v.%s: %w", t, field.Name, err)
		}
		fields = append(fields, field.Name+" "+inner)
	}
	return "{" + strings.Join(fields, ",") + "}", nil
}

// appendValue writes a value whose type has a [shape]. It allocates only to grow data.
func appendValue(data []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case v.CanInt():
		return binary.AppendVarint(data, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(data, v.Uint())
	case kind == reflect.Float32:
		return binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(v.Float())))
	case kind == reflect.Float64:
		return binary.LittleEndian.AppendUint64(data, math.Float64bits(v.Float()))
	case kind == reflect.Bool:
		return appendFlag(data, v.Bool())
	case kind == reflect.String:
		return append(binary.AppendUvarint(data, uint64(v.Len())), v.String()...)
	case kind == reflect.Pointer:
		if v.Type() == reloadType || v.IsNil() {
			return appendFlag(data, false)
		}
		return appendValue(appendFlag(data, true), v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			data = appendValue(data, v.Field(i))
		}
		return data
	case kind == reflect.Slice:
		if data = appendFlag(data, !v.IsNil()); !v.IsNil() {
			data = binary.AppendUvarint(data, uint64(v.Len()))
		}
	}
	for i := range v.Len() {
		data = appendValue(data, v.Index(i))
	}
	return data
}

func appendFlag(data []byte, set bool) []byte {
	if set {
		return append(data, 1)
	}
	return append(data, 0)
}

var errInputs = errors.New("a tick's inputs make no sense")

// decoder reads what [appendValue] wrote. After a mistake it has no data, and reads zeros.
type decoder struct {
	data []byte
	err  error
}

func (d *decoder) require(holds bool) bool {
	if !holds {
		d.data, d.err = nil, errInputs
	}
	return holds
}

func (d *decoder) take(n int) []byte {
	if !d.require(n <= len(d.data)) {
		return make([]byte, n)
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func number[T any](d *decoder, read func([]byte) (T, int)) T {
	x, n := read(d.data)
	if d.require(n > 0) {
		d.take(n)
	}
	return x
}

// count reads a length. Everything takes a byte at least, so what is allocated is bounded by the data.
func (d *decoder) count() int {
	if n := number(d, binary.Uvarint); d.require(n <= uint64(len(d.data))) {
		return int(n)
	}
	return 0
}

// value fills a value that is zero.
func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		x := number(d, binary.Varint)
		d.require(!v.OverflowInt(x))
		v.SetInt(x)
	case v.CanUint():
		x := number(d, binary.Uvarint)
		d.require(!v.OverflowUint(x))
		v.SetUint(x)
	case kind == reflect.Float32:
		v.SetFloat(float64(math.Float32frombits(binary.LittleEndian.Uint32(d.take(4)))))
	case kind == reflect.Float64:
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case kind == reflect.Bool:
		v.SetBool(d.take(1)[0] != 0)
	case kind == reflect.String:
		v.SetString(string(d.take(d.count())))
	case kind == reflect.Pointer:
		if d.take(1)[0] != 0 && d.require(v.Type() != reloadType) {
			v.Set(reflect.New(v.Type().Elem()))
			d.value(v.Elem())
		}
	default:
		d.parts(v)
	}
}

func (d *decoder) parts(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
		return
	case reflect.Slice:
		if d.take(1)[0] != 0 {
			n := d.count()
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
	}
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

// tick is the body of a tick's record.
type tick struct {
	Edition uint32 // that it takes in; zero for none
	Inputs  sim.Inputs
}

// inputShape spells out what the records of a tick hold.
func inputShape() (string, error) {
	return shape(reflect.TypeFor[struct {
		Tick  tick
		Deeds []behavior.Deed
	}]())
}

func decode[T any](body []byte) (value T, err error) {
	d := decoder{data: body}
	d.value(reflect.ValueOf(&value).Elem())
	d.require(len(d.data) == 0)
	return value, d.err
}
