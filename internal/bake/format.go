package bake

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
)

// A bake file, in little-endian order:
//
//	"THRONGBK"  version:u32  sections:u32
//	then for each section:  name:16  key:32  size:u64  data  checksum:u32
//
// A name is padded with zeros. The checksum is the CRC-32C of the section's other bytes.
const (
	magic         = "THRONGBK"
	formatVersion = 1
)

type fileHeader struct {
	Magic             [8]byte
	Version, Sections uint32
}

type sectionHeader struct {
	Name [16]byte
	Key  key
	Size uint64
}

type section struct {
	name string
	key  key
	data []byte
}

var (
	errForeign = errors.New("this is not a bake that this version of Throng made")
	errDamaged = errors.New("the bake is damaged")
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func find(sections []section, name string) (section, bool) {
	if i := slices.IndexFunc(sections, func(s section) bool { return s.name == name }); i >= 0 {
		return sections[i], true
	}
	return section{}, false
}

func pack(sections []section) []byte {
	file := appendFixed(nil, fileHeader{[8]byte([]byte(magic)), formatVersion, uint32(len(sections))})
	for _, s := range sections {
		from := len(file)
		header := sectionHeader{Key: s.key, Size: uint64(len(s.data))}
		copy(header.Name[:], s.name)
		file = append(appendFixed(file, header), s.data...)
		file = binary.LittleEndian.AppendUint32(file, crc32.Checksum(file[from:], castagnoli))
	}
	return file
}

func appendFixed(to []byte, value any) []byte {
	to, _ = binary.Append(to, binary.LittleEndian, value) // fails only for a type of no fixed size
	return to
}

// unpack returns every section that is whole, and an error if the file is not.
func unpack(file []byte) (sections []section, err error) {
	const checksumSize = 4
	var header fileHeader
	n, short := binary.Decode(file, binary.LittleEndian, &header)
	if short != nil || string(header.Magic[:]) != magic || header.Version != formatVersion {
		return nil, errForeign
	}
	file = file[n:]
	for range header.Sections {
		var s sectionHeader
		n, short := binary.Decode(file, binary.LittleEndian, &s)
		room := len(file) - n - checksumSize
		if short != nil || room < 0 || s.Size > uint64(room) {
			return sections, errDamaged
		}
		end := n + int(s.Size)
		if crc32.Checksum(file[:end], castagnoli) == binary.LittleEndian.Uint32(file[end:]) {
			sections = append(sections, section{string(bytes.TrimRight(s.Name[:], "\x00")), s.Key, file[n:end:end]})
		} else {
			err = errDamaged
		}
		file = file[end+checksumSize:]
	}
	if len(file) > 0 {
		err = errDamaged
	}
	return sections, err
}
