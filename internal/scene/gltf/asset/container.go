package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// A GLB file is a header, then chunks, of which the first is JSON. Numbers are little-endian words.
//
//	"glTF" version length | length "JSON" text | length "BIN\0" bytes
const (
	magic                  = "glTF"
	jsonChunk, binaryChunk = "JSON", "BIN\x00"
	headerBytes            = 12
	chunkHeaderBytes       = 8
)

var little = binary.LittleEndian

// IsBinary reports whether the data starts as a GLB file does.
func IsBinary(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// unwrap takes the text and the buffer out of a GLB file.
func (f *File) unwrap() error {
	const cure = "as by an unfinished export or copy; export it again"
	data := f.Data
	switch {
	case len(data) < headerBytes && (IsBinary(data) || bytes.HasPrefix([]byte(magic), data)):
		return f.Errorf("the file is cut short after %d bytes, %s", len(data), cure)
	case !IsBinary(data):
		return nil
	case little.Uint32(data[4:]) == 1:
		return f.errVersion("1")
	}
	length := int64(little.Uint32(data[8:]))
	if length > int64(len(data)) {
		return f.Errorf("the file is cut short at %d of its %d bytes, %s", len(data), length, cure)
	}
	f.text = nil
	for rest := data[headerBytes:max(headerBytes, length)]; len(rest) >= chunkHeaderBytes; {
		size, kind := int64(little.Uint32(rest)), string(rest[4:8])
		if rest = rest[chunkHeaderBytes:]; size > int64(len(rest)) {
			return f.damagedf("a chunk of %d bytes runs past the end", size)
		}
		if kind == jsonChunk && f.text == nil {
			f.text = rest[:size]
		} else if kind == binaryChunk && f.binary == nil {
			f.binary = rest[:size]
		}
		rest = rest[size:]
	}
	if f.text == nil {
		return f.damagedf("it has no JSON chunk")
	}
	return nil
}

// Wrap makes a GLB file of a document's text and its one buffer, which may be empty.
func Wrap(text, buffer []byte) ([]byte, error) {
	chunk := func(kind string, data []byte, padding byte) []byte {
		pad := bytes.Repeat([]byte{padding}, -len(data)&3)
		return slices.Concat(little.AppendUint32(nil, uint32(len(data)+len(pad))), []byte(kind), data, pad)
	}
	chunks := chunk(jsonChunk, text, ' ')
	if len(buffer) > 0 {
		chunks = append(chunks, chunk(binaryChunk, buffer, 0)...)
	}
	if int64(len(chunks)) > math.MaxUint32-headerBytes {
		return nil, errors.New("the model is over the 4 GB that a GLB file holds; use fewer or smaller textures")
	}
	header := little.AppendUint32(little.AppendUint32([]byte(magic), 2), uint32(headerBytes+len(chunks)))
	return append(header, chunks...), nil
}
