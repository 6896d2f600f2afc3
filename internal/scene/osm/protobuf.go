package osm

import (
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
)

var errDamaged = errors.New("it is damaged or cut short")

// message is a protocol buffer's fields, in the order written.
type message []field

type field struct {
	number  protowire.Number
	integer uint64
	bytes   []byte // nil for an integer
}

// wire decodes protocol buffers. After a fault it gives empty values, so a caller checks once.
type wire struct{ err error }

func (w *wire) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *wire) message(data []byte) (m message) {
	for len(data) > 0 {
		number, kind, n := protowire.ConsumeTag(data)
		f := field{number: number}
		if n >= 0 {
			switch data = data[n:]; kind {
			case protowire.VarintType:
				f.integer, n = protowire.ConsumeVarint(data)
			case protowire.BytesType:
				f.bytes, n = protowire.ConsumeBytes(data)
			default:
				n = protowire.ConsumeFieldValue(number, kind, data)
			}
		}
		if n < 0 {
			w.fail(errDamaged)
			return nil
		}
		m, data = append(m, f), data[n:]
	}
	return m
}

// all yields the fields that have a number.
func (m message) all(number protowire.Number) func(func(field) bool) {
	return func(yield func(field) bool) {
		for _, f := range m {
			if f.number == number && !yield(f) {
				return
			}
		}
	}
}

// one returns the field that has a number, or the zero field.
func (m message) one(number protowire.Number) (last field) {
	for f := range m.all(number) {
		last = f
	}
	return last
}

func (f field) signed() int64 { return protowire.DecodeZigZag(f.integer) }

// integers returns a repeated field, packed or not.
func (w *wire) integers(m message, number protowire.Number) (all []uint64) {
	for f := range m.all(number) {
		if f.bytes == nil {
			all = append(all, f.integer)
		}
		for data := f.bytes; len(data) > 0; {
			v, n := protowire.ConsumeVarint(data)
			if n < 0 {
				w.fail(errDamaged)
				return nil
			}
			all, data = append(all, v), data[n:]
		}
	}
	return all
}

// sums returns a repeated field of signed differences, added up.
func (w *wire) sums(m message, number protowire.Number) (all []int64) {
	var sum int64
	for _, v := range w.integers(m, number) {
		sum += protowire.DecodeZigZag(v)
		all = append(all, sum)
	}
	return all
}
