package recording

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/throng-crowd/throng/internal/sim"
)

// tick is the body of a tick's record.
type tick struct {
	Edition uint32 // that it takes in; zero for none
	Inputs  sim.Inputs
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
