package meshopt

import (
	"fmt"
	"math"
	"math/bits"
)

// unfilter undoes, in place, the recoding that made values easier to compress.
func unfilter(data []byte, stride int, filter string) error {
	quads := stride == 4 || stride == 8
	switch {
	case filter == "" || filter == "NONE":
	case filter == "OCTAHEDRAL" && quads:
		eachQuad(data, stride, octahedral)
	case filter == "QUATERNION" && stride == 8:
		eachQuad(data, stride, quaternion)
	case filter == "COLOR" && quads:
		eachQuad(data, stride, colour)
	case filter == "EXPONENTIAL" && stride%4 == 0:
		for ; len(data) > 0; data = data[4:] {
			v := int32(little.Uint32(data))
			little.PutUint32(data, math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
		}
	default:
		return fmt.Errorf("its compression filter %q is unknown for elements of %d bytes", filter, stride)
	}
	return nil
}

// eachQuad recodes elements of four signed integers, of which most is the greatest.
func eachQuad(data []byte, stride int, recode func(q [4]int, most int) [4]float64) {
	for ; len(data) > 0; data = data[stride:] {
		var q [4]int
		for i := range q {
			if q[i] = int(int8(data[i])); stride == 8 {
				q[i] = int(int16(little.Uint16(data[2*i:])))
			}
		}
		for i, v := range recode(q, 1<<(2*stride-1)-1) {
			if whole := int(math.Round(v)); stride == 8 {
				little.PutUint16(data[2*i:], uint16(whole))
			} else {
				data[i] = byte(whole)
			}
		}
	}
}

func octahedral(q [4]int, most int) [4]float64 {
	x, y := float64(q[0]), float64(q[1])
	z := float64(q[2]) - math.Abs(x) - math.Abs(y)
	fold := max(0, -z)
	x, y = x-math.Copysign(fold, x), y-math.Copysign(fold, y)
	scale := float64(most) / max(1e-9, math.Sqrt(x*x+y*y+z*z))
	return [4]float64{x * scale, y * scale, z * scale, float64(q[3])}
}

// quaternion restores the largest component, whose position is in the last value's low bits.
func quaternion(q [4]int, most int) (out [4]float64) {
	largest, rest := q[3]&3, 1.0
	for i := range 3 {
		v := float64(q[i]) / float64(q[3]|3) / math.Sqrt2
		out[(largest+1+i)%4] = v * float64(most)
		rest -= v * v
	}
	out[largest] = math.Sqrt(max(0, rest)) * float64(most)
	return out
}

// colour converts from YCoCg. The alpha's top bit marks the precision.
func colour(q [4]int, most int) [4]float64 {
	full := 2*most + 1
	y, co, cg, alpha := q[0]&full, q[1], q[2], q[3]&full
	white := 1<<bits.Len(uint(alpha|1)) - 1
	alpha = alpha<<1&white | alpha&1
	scale := float64(full) / float64(white)
	return [4]float64{float64(y+co-cg) * scale, float64(y+cg) * scale, float64(y-co-cg) * scale, float64(alpha) * scale}
}
