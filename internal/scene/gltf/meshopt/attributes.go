package meshopt

import (
	"encoding/binary"
	"math/bits"
)

const (
	blockElements = 256
	blockBytes    = 8192
	groupElements = 16
)

var little = binary.LittleEndian

// attributes decodes blocks of elements, each stored byte by byte as differences from the element
// before. The data ends with the element before the first and, from version 1, each word's kind of difference.
func attributes(out []byte, stride int, data []byte) bool {
	tail, padded := stride, max(stride, 32)
	modern := data[0] == 0xa1
	if modern {
		tail += stride / 4
		padded = max(tail, 24)
	}
	if !modern && data[0] != 0xa0 || len(data) <= padded {
		return false
	}
	s := stream{data: data[1 : len(data)-padded]}
	previous := data[len(data)-tail:][:stride]
	channels := make([]byte, stride/4)
	copy(channels, data[len(data)-tail+stride:])
	perBlock := min(blockElements, blockBytes/stride&^(groupElements-1))
	for len(out) > 0 && !s.overran {
		block := out[:min(len(out), perBlock*stride)]
		s.differences(block, stride, modern)
		for element := block; len(element) > 0; element = element[stride:] {
			for word, channel := range channels {
				if !accumulate(element[4*word:], previous[4*word:], channel) {
					return false
				}
			}
			previous = element
		}
		out = out[len(block):]
	}
	return s.usedUp()
}

func (s *stream) differences(block []byte, stride int, modern bool) {
	count := len(block) / stride
	var controls []byte
	if modern {
		controls = s.take(stride / 4)
	}
	for column := range stride {
		var values [blockElements]byte
		if !modern {
			s.groups(&values, count, [4]int{0, 2, 4, 8})
		} else {
			switch twoBits(controls, column) {
			case 0:
				s.groups(&values, count, [4]int{0, 1, 2, 4})
			case 1:
				s.groups(&values, count, [4]int{1, 2, 4, 8})
			case 3:
				copy(values[:], s.take(count))
			}
		}
		for i, value := range values[:count] {
			block[i*stride+column] = value
		}
	}
}

func twoBits(packed []byte, i int) byte { return packed[i/4] >> (i % 4 * 2) & 3 }

// groups reads values sixteen at a time, each group in one of four widths. A value of all ones
// stands for a whole byte that follows its group.
func (s *stream) groups(values *[blockElements]byte, count int, widths [4]int) {
	groups := (count + groupElements - 1) / groupElements
	header := s.take((groups + 3) / 4)
	for g := range groups {
		width := widths[twoBits(header, g)]
		packed, group := s.take(2*width), values[g*groupElements:][:groupElements]
		if width == 0 || width == 8 {
			copy(group, packed)
			continue
		}
		escape := byte(1)<<width - 1
		for i := range group {
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8
			}
			if group[i] = packed[i*width/8] >> shift & escape; group[i] == escape {
				group[i] = s.byte()
			}
		}
	}
}

// accumulate turns one word from a difference into its value.
func accumulate(word, previous []byte, channel byte) bool {
	switch channel & 3 {
	case 0:
		for i := range 4 {
			word[i] = previous[i] + unzigzag(word[i])
		}
	case 1:
		for i := 0; i < 4; i += 2 {
			little.PutUint16(word[i:], little.Uint16(previous[i:])+unzigzag(little.Uint16(word[i:])))
		}
	case 2:
		little.PutUint32(word, little.Uint32(previous)^bits.RotateLeft32(little.Uint32(word), -int(channel>>4)))
	default:
		return false
	}
	return true
}
