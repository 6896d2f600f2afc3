// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"errors"
	"fmt"
)

// View describes a compressed buffer view, as the extension's JSON does.
type View struct {
	Buffer, ByteOffset, ByteLength int // where the compressed bytes lie
	ByteStride, Count              int // of the decoded elements
	Mode, Filter                   string
}

var errDamaged = errors.New("its compressed data is damaged")

// Decode returns Count × ByteStride bytes. It allocates no more than the data could hold.
func (v View) Decode(data []byte) ([]byte, error) {
	const densest = 1024 // decoded bytes from one byte: a block of 256 elements that are all alike
	var decode func(out []byte, stride int, data []byte) bool
	strideFits := v.ByteStride == 2 || v.ByteStride == 4
	switch v.Mode {
	case "ATTRIBUTES":
		decode, strideFits = attributes, v.ByteStride > 0 && v.ByteStride <= 256 && v.ByteStride%4 == 0
	case "TRIANGLES":
		decode = triangles
	case "INDICES":
		decode = sequence
	default:
		return nil, fmt.Errorf("its compression mode %q is unknown", v.Mode)
	}
	if !strideFits || len(data) == 0 || v.Count < 0 || v.Count/densest > len(data)/v.ByteStride {
		return nil, errDamaged
	}
	out := make([]byte, v.Count*v.ByteStride)
	if !decode(out, v.ByteStride, data) {
		return nil, errDamaged
	}
	return out, unfilter(out, v.ByteStride, v.Filter)
}

// stream hands out bytes. Past its end it gives zeros, and remembers.
type stream struct {
	data    []byte
	overran bool
}

var zeros [blockElements]byte

// take returns the next n bytes, at most a block's worth.
func (s *stream) take(n int) []byte {
	if n > len(s.data) {
		s.data, s.overran = nil, true
		return zeros[:n]
	}
	taken := s.data[:n]
	s.data = s.data[n:]
	return taken
}

func (s *stream) byte() byte { return s.take(1)[0] }

func (s *stream) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.byte()
		if v |= uint32(b&0x7f) << shift; b < 0x80 {
			break
		}
	}
	return v
}

func (s *stream) usedUp() bool { return len(s.data) == 0 && !s.overran }

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
