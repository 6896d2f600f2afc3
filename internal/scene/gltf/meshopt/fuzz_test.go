package meshopt

import "testing"

func FuzzDecode(f *testing.F) {
	modes, filters := []string{"ATTRIBUTES", "TRIANGLES", "INDICES"}, []string{"", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}
	for header, mode := range map[byte]uint8{0xa0: 0, 0xa1: 0, 0xe1: 1, 0xd1: 2} {
		for _, size := range []int{7, 17, 24, 36} {
			f.Add(mode, uint8(0), uint16(4), uint16(3), append([]byte{header}, make([]byte, size)...))
		}
	}
	f.Fuzz(func(t *testing.T, mode, filter uint8, stride, count uint16, data []byte) {
		v := View{ByteLength: len(data), ByteStride: int(stride), Count: int(count), Mode: modes[int(mode)%len(modes)], Filter: filters[int(filter)%len(filters)]}
		if decoded, err := v.Decode(data); err == nil && len(decoded) != v.Count*v.ByteStride {
			t.Errorf("%+v gives %d bytes", v, len(decoded))
		}
	})
}
