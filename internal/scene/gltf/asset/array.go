package asset

import (
	"math"

	"github.com/qmuntal/gltf"
)

// Array is an accessor's contents: Width numbers to an element. It must not be changed.
type Array struct {
	Width  int
	Values []float64
}

// Len returns the number of elements.
func (a Array) Len() int { return len(a.Values) / max(1, a.Width) }

// At returns an element.
func (a Array) At(i int) []float64 { return a.Values[i*a.Width:][:a.Width] }

// Array decodes an accessor, which must have at least the given width and number of elements.
func (f *File) Array(accessor, width, count int) (Array, error) {
	if accessor < 0 || accessor >= len(f.Accessors) {
		return Array{}, f.damagedf("it refers to accessor %d, but there are %d", accessor, len(f.Accessors))
	}
	array, known := f.arrays[accessor]
	if !known {
		var err error
		if array, err = f.decode(accessor); err != nil {
			return Array{}, err
		}
		f.arrays[accessor] = array
	}
	if array.Width < width || array.Len() < count {
		return Array{}, f.damagedf("accessor %d holds %d elements of %d numbers, where %d of %d are needed",
			accessor, array.Len(), array.Width, count, width)
	}
	return array, nil
}

// run is where some elements lie, and how they are stored.
type run struct {
	view, offset, count, width int
	component                  gltf.ComponentType
	normalized                 bool
}

func (f *File) decode(accessor int) (array Array, err error) {
	a := f.Accessors[accessor]
	dense := run{0, a.ByteOffset, a.Count, a.Type.Components(), a.ComponentType, a.Normalized}
	if a.BufferView != nil {
		dense.view = *a.BufferView
		array.Values, err = f.numbers(accessor, dense)
	} else if err = f.spend(dense.count, dense.width); err == nil {
		array.Values = make([]float64, dense.count*dense.width)
	}
	if array.Width = dense.width; err != nil || a.Sparse == nil {
		return array, err
	}
	s := a.Sparse
	indices, err := f.numbers(accessor, run{s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1, s.Indices.ComponentType, false})
	if err != nil {
		return array, err
	}
	values, err := f.numbers(accessor, run{s.Values.BufferView, s.Values.ByteOffset, s.Count, dense.width, a.ComponentType, a.Normalized})
	if err != nil {
		return array, err
	}
	for i, index := range indices {
		if index < 0 || index >= float64(a.Count) {
			return array, f.damagedf("accessor %d replaces element %.0f, but has %d", accessor, index, a.Count)
		}
		copy(array.At(int(index)), values[i*dense.width:])
	}
	return array, nil
}

func (f *File) numbers(accessor int, r run) ([]float64, error) {
	data, err := f.view(r.view)
	if err != nil || r.count == 0 {
		return nil, err
	}
	size := r.component.ByteSize()
	element, stride := size*r.width, f.BufferViews[r.view].ByteStride
	if stride == 0 {
		stride = element
	}
	if element == 0 || stride < element || r.offset < 0 || r.count < 0 || r.offset > len(data)-element ||
		r.count-1 > (len(data)-element-r.offset)/stride {
		return nil, f.damagedf("accessor %d runs past the end of its data", accessor)
	}
	if err := f.spend(r.count, r.width); err != nil {
		return nil, err
	}
	values := make([]float64, 0, r.count*r.width)
	for i := range r.count {
		for j := range r.width {
			values = append(values, number(data[r.offset+i*stride+j*size:], r.component, r.normalized))
		}
	}
	return values, nil
}

func number(data []byte, component gltf.ComponentType, normalized bool) float64 {
	var value, most float64
	switch component {
	case gltf.ComponentByte:
		value, most = float64(int8(data[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		value, most = float64(data[0]), math.MaxUint8
	case gltf.ComponentShort:
		value, most = float64(int16(little.Uint16(data))), math.MaxInt16
	case gltf.ComponentUshort:
		value, most = float64(little.Uint16(data)), math.MaxUint16
	case gltf.ComponentUint:
		value, most = float64(little.Uint32(data)), math.MaxUint32
	default:
		return float64(math.Float32frombits(little.Uint32(data)))
	}
	if normalized {
		return max(-1, value/most)
	}
	return value
}

// Finite reports whether every number is one.
func (a Array) Finite() bool {
	for _, v := range a.Values {
		if v-v != 0 {
			return false
		}
	}
	return true
}
