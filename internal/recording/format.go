// Package recording logs all that a served world depended on, and runs it again.
//
// A [Recorder] takes the world's files, at the start and at each reload, every tick's inputs, and
// what a game's own functions did.
// [Replay] needs nothing else, and checks its state against the hashes that were noted on the way.
// Any later build plays it to its end, but only the same build on the same platform is held to the hashes.
//
// The file is a line of text that gives the format's version, and then one DEFLATE stream of records:
//
//	kind (1 byte) | length (uvarint) | body | CRC-32 of the kind and the body (4 bytes, little-endian)
//
// The stream is flushed after whole records, so a server that is killed leaves a file that is good as far as it goes.
package recording

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strconv"
	"strings"
)

// Version is that of the format.
const Version = 1

const magic = "throng recording "

// The kinds of record. The header is first, and the first edition comes before any tick.
const (
	headerRecord  = 'H' // JSON
	fileRecord    = 'F' // a file's contents, once, before the first edition that has it
	editionRecord = 'W' // JSON; editions count from zero
	tickRecord    = 'T' // the number of the edition that it takes in, or zero (uvarint), and its other inputs
	deedsRecord   = 'G' // what a game's functions did in that tick; one follows each tick if the header names any
	stateRecord   = 'S' // the hash of the state after the last tick (8 bytes, little-endian)
	endRecord     = 'E' // empty: the server stopped in good order
)

// header says what made a recording.
type header struct {
	Build  string `json:"build"`
	Inputs string `json:"inputs"` // the shape of a tick's inputs

	Actions    []string `json:"actions,omitempty"` // the names of the game's own functions
	Conditions []string `json:"conditions,omitempty"`
}

func (h *header) hasGame() bool { return len(h.Actions)+len(h.Conditions) > 0 }

// record is one record's contents.
type record struct {
	kind byte
	body []byte
}

func (r record) sum() uint32 { return crc32.Update(uint32(r.kind), crc32.IEEETable, r.body) }

func (r record) appendTo(data []byte) []byte {
	data = binary.AppendUvarint(append(data, r.kind), uint64(len(r.body)))
	return binary.LittleEndian.AppendUint32(append(data, r.body...), r.sum())
}

var (
	errForeign = errors.New("this is not a recording; make one with: throng serve --record FILE")
	errCut     = errors.New("it is cut short")
)

// readVersion reads the first line.
func readVersion(r *bufio.Reader) (int, error) {
	line, err := r.ReadSlice('\n')
	number, ours := strings.CutPrefix(string(line), magic)
	version, bad := strconv.Atoi(strings.TrimSuffix(number, "\n"))
	if err != nil || !ours || bad != nil || version < 1 {
		return 0, errForeign
	}
	return version, nil
}

// records reads a recording.
type records struct {
	stream *bufio.Reader
	body   bytes.Buffer
}

func openRecords(file io.Reader) (*records, error) {
	r := bufio.NewReader(file)
	switch version, err := readVersion(r); {
	case err != nil:
		return nil, err
	case version > Version:
		return nil, fmt.Errorf("this recording is of version %d, and this Throng reads only version %d; update Throng", version, Version)
	}
	return &records{stream: bufio.NewReader(flate.NewReader(r))}, nil
}

// next returns a record that is valid until the next call, or [errCut] when the file has no more that is whole.
func (r *records) next() (record, error) {
	rec, sum, err := r.read()
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return record{}, errCut
	case err == nil && sum != rec.sum():
		return record{}, errors.New("a checksum is wrong")
	}
	return rec, err
}

func (r *records) read() (rec record, sum uint32, err error) {
	if rec.kind, err = r.stream.ReadByte(); err != nil {
		return rec, 0, err
	}
	length, err := binary.ReadUvarint(r.stream)
	if err != nil {
		return rec, 0, err
	}
	// The buffer grows by what is really there, whatever the length claims.
	r.body.Reset()
	if _, err := io.CopyN(&r.body, r.stream, int64(min(length, math.MaxInt64))); err != nil {
		return rec, 0, err
	}
	rec.body = r.body.Bytes()
	err = binary.Read(r.stream, binary.LittleEndian, &sum)
	return rec, sum, err
}
