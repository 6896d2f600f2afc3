package recording

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
)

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
func (d *decoder) value(v reflect.Value, l layout) {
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
			d.value(v.Elem(), l)
		}
	default:
		d.parts(v, l)
	}
}

func (d *decoder) parts(v reflect.Value, l layout) {
	switch v.Kind() {
	case reflect.Struct:
		for _, p := range l {
			d.value(v.Field(p.field), p.layout)
		}
		return
	case reflect.Slice:
		if d.take(1)[0] != 0 {
			n := d.count()
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
	}
	for i := range v.Len() {
		d.value(v.Index(i), l)
	}
}

func decode[T any](body []byte, l layout) (value T, err error) {
	d := decoder{data: body}
	d.value(reflect.ValueOf(&value).Elem(), l)
	d.require(len(d.data) == 0)
	return value, d.err
}
