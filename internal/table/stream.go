package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/files"
)

// Stream reads a CSV file that Throng wrote, a row at a time. A spreadsheet may have saved it again,
// with another encoding, delimiter and decimal mark. Its header is the first row, and its cells are not trimmed.
type Stream struct {
	Header []string

	in   *csv.Reader
	mark rune
}

// NewStream reads the header, and tells how the file is written from its start.
func NewStream(r io.Reader) (*Stream, error) {
	const sampled = 64 << 10 // bytes
	text := bufio.NewReaderSize(files.TextReader(r), sampled)
	head, _ := text.Peek(sampled) // a read error comes again
	var in io.Reader = text
	if !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("\r")) {
		in = returnsAsLineEnds{text}
	}
	sample := lineEnds.Replace(string(head))
	first, _, _ := strings.Cut(sample, "\n")
	delimiter := ','
	if i := strings.IndexAny(first, delimiters); i >= 0 {
		delimiter = rune(first[i])
	}
	s := &Stream{in: csv.NewReader(in), mark: markOf(sample, delimiter)}
	s.in.Comma, s.in.ReuseRecord = delimiter, true
	header, err := s.Next()
	if err == nil && strings.HasPrefix(first, "sep=") {
		s.in.FieldsPerRecord = 0
		header, err = s.Next()
	}
	if errors.Is(err, io.EOF) {
		err = errors.New("it has no header")
	}
	s.Header = slices.Clone(header)
	return s, err
}

// markOf returns the decimal mark in the start of a file, or zero.
func markOf(sample string, delimiter rune) rune {
	t := Table{delimiter: delimiter}
	for _, record := range records("", sample[:strings.LastIndexByte(sample, '\n')+1], delimiter) {
		if t.Rows = append(t.Rows, record); len(t.Rows) > 200 {
			break
		}
	}
	return t.decimalMark()
}

// Next returns the cells of the next row that is not empty, valid until it is called again. At the end the error is [io.EOF].
func (s *Stream) Next() ([]string, error) {
	for {
		cells, err := s.in.Read()
		if cells == nil || slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			return cells, err
		}
	}
}

// Line returns the line of the row that was last read.
func (s *Stream) Line() int {
	line, _ := s.in.FieldPos(0)
	return line
}

// Number reads a finite number. It refuses one such as 1,234 if the file does not show what is meant.
func (s *Stream) Number(cell string) (float64, bool) {
	if x, err := strconv.ParseFloat(cell, 64); err == nil && (s.mark != ',' || !strings.Contains(cell, ".")) {
		return x, !math.IsNaN(x) && !math.IsInf(x, 0)
	}
	// Beside decimal commas, a point may be ours, which the spreadsheet took for text or for thousands.
	if s.mark == ',' && strings.Contains(cell, ".") && !strings.Contains(cell, ",") {
		return 0, false
	}
	x, problem := number(Cell{Text: cell}, Column{}, s.mark)
	return x, problem == nil
}

// returnsAsLineEnds reads a file whose lines end as on an old Macintosh, and as Excel for the Mac can still save them.
type returnsAsLineEnds struct{ io.Reader }

func (r returnsAsLineEnds) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	for i := range into[:n] {
		if into[i] == '\r' {
			into[i] = '\n'
		}
	}
	return n, err
}
