package lightprobe

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"
)

// The binary form, little-endian:
//
//	"LPRB", version u8, then for each probe:
//	position 3×f64, harmonics 27×f32, depths 225×u8, walls u8, and for each wall 3×i16, u16
const (
	magic         = "LPRB"
	binaryVersion = 1
	probeBytes    = 3*8 + len(SH{})*4 + sightSide*sightSide + 1
	wallBytes     = 8
)

var order = binary.LittleEndian

// MarshalBinary returns the whole set, its memory of walls included. It never fails, and every later version reads it.
func (s *Set) MarshalBinary() ([]byte, error) {
	data := append([]byte(magic), binaryVersion)
	for i := range s.probes {
		p := &s.probes[i]
		for axis := range 3 {
			data = order.AppendUint64(data, math.Float64bits(component(p.At, axis)))
		}
		for _, c := range p.SH {
			data = order.AppendUint32(data, math.Float32bits(c))
		}
		data = append(append(data, p.sight.depths[:]...), uint8(len(p.sight.walls)))
		for _, w := range p.sight.walls {
			for _, c := range w.Normal {
				data = order.AppendUint16(data, uint16(c))
			}
			data = order.AppendUint16(data, w.Distance)
		}
	}
	return data, nil
}

// UnmarshalBinary replaces the set with one that MarshalBinary wrote.
// Whatever the data, it allocates no more than a few times its length.
func (s *Set) UnmarshalBinary(data []byte) error {
	data, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok || len(data) == 0 {
		return errors.New("lightprobe: the data is not a set of probes")
	}
	if data[0] != binaryVersion {
		return fmt.Errorf("lightprobe: the probes are of version %d, and this program reads only version %d; update it, or bake them again", data[0], binaryVersion)
	}
	probes := make([]probe, 0, len(data)/probeBytes)
	for data = data[1:]; len(data) > 0; {
		var p probe
		if data, ok = p.read(data); !ok {
			return fmt.Errorf("lightprobe: probe %d is damaged or cut short; bake them again", len(probes))
		}
		probes = append(probes, p)
	}
	*s = *newSet(probes)
	return nil
}

func (p *probe) read(data []byte) (rest []byte, ok bool) {
	if len(data) < probeBytes || len(data) < probeBytes+wallBytes*int(data[probeBytes-1]) {
		return nil, false
	}
	next := func(n int) (field []byte) {
		field, data = data[:n], data[n:]
		return field
	}
	for _, c := range [...]*float64{&p.At.X, &p.At.Y, &p.At.Z} {
		*c = math.Float64frombits(order.Uint64(next(8)))
	}
	ok = r3.Norm2(p.At) < math.MaxFloat32
	for i := range p.SH {
		p.SH[i] = math.Float32frombits(order.Uint32(next(4)))
		ok = ok && p.SH[i]-p.SH[i] == 0
	}
	copy(p.sight.depths[:], next(len(p.sight.depths)))
	p.sight.walls = make([]wall, next(1)[0])
	for i := range p.sight.walls {
		w := &p.sight.walls[i]
		for axis := range w.Normal {
			w.Normal[axis] = int16(order.Uint16(next(2)))
		}
		w.Distance = order.Uint16(next(2))
	}
	return data, ok
}

// WriteJSON writes the probes for other programs, a line each, with the origin added to every position:
//
//	{"version": 1, "probes": [{"at": [x, y, z], "sh": [27 numbers]}, …]}
func (s *Set) WriteJSON(w io.Writer, origin r3.Vec) error {
	out := bufio.NewWriter(w)
	out.WriteString(`{"version": 1, "probes": [`)
	for i := range s.probes {
		line := out.AvailableBuffer()
		if i > 0 {
			line = append(line, ',')
		}
		at := r3.Add(s.probes[i].At, origin)
		line = fmt.Appendf(line, "\n"+`{"at": [%.3f, %.3f, %.3f], "sh": [`, at.X, at.Y, at.Z)
		for _, c := range s.probes[i].SH {
			line = append(strconv.AppendFloat(line, float64(c), 'g', -1, 32), ',')
		}
		out.Write(append(line[:len(line)-1], "]}"...))
	}
	out.WriteString("\n]}\n")
	return out.Flush()
}
