package record

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Sample is where somebody was in one frame. They come by frame, and within one by ID.
type Sample struct {
	ID      uint32
	Frame   int // from zero; over [Summary.FPS], it is the time
	X, Y, Z float64
}

// Trajectories writes samples in PedPy's text format.
type Trajectories struct {
	out  *bufio.Writer
	line []byte
}

// NewTrajectories writes the header. It holds no name of the user's, since PedPy looks for units in all of it.
func NewTrajectories(w io.Writer, fps float64) *Trajectories {
	t := &Trajectories{out: bufio.NewWriterSize(w, 1<<16)}
	fmt.Fprintf(t.out, "# framerate: %s fps\n# id frame x/m y/m z/m\n", strconv.FormatFloat(fps, 'f', -1, 64))
	return t
}

// Add writes a sample, to the millimetre.
func (t *Trajectories) Add(s Sample) {
	line := append(strconv.AppendUint(t.line[:0], uint64(s.ID), 10), '\t')
	line = strconv.AppendInt(line, int64(s.Frame), 10)
	for _, metres := range [...]float64{s.X, s.Y, s.Z} {
		line = appendMetres(append(line, '\t'), metres)
	}
	t.line = append(line, '\n')
	_, _ = t.out.Write(t.line) // the writer keeps its error for Flush
}

// appendMetres works in integers, since formatting floats would cost more than moving the people does.
func appendMetres(to []byte, metres float64) []byte {
	mm := int64(math.Round(metres * 1000))
	if mm < 0 {
		to, mm = append(to, '-'), -mm
	}
	return append(strconv.AppendInt(to, mm/1000, 10), '.', byte('0'+mm/100%10), byte('0'+mm/10%10), byte('0'+mm%10))
}

// Flush writes what is buffered, and returns the first error in writing.
func (t *Trajectories) Flush() error { return t.out.Flush() }

// Samples reads a run folder's trajectories, a sample at a time.
func Samples(ctx context.Context, folder string, visit func(Sample)) error {
	at := diag.Place{File: filepath.Join(folder, TrajectoriesFile)}
	file, err := os.Open(at.File)
	if err != nil {
		return diag.Errorf(at, "cannot read it: %v; %s", errors.Unwrap(err), cure)
	}
	defer file.Close()
	lines := bufio.NewScanner(files.TextReader(file))
	for at.Line = 1; lines.Scan(); at.Line++ {
		if at.Line%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		line := strings.TrimSpace(lines.Text())
		if line == "" || line[0] == '#' {
			continue
		}
		sample, ok := parseSample(line)
		if !ok {
			return diag.Errorf(at, "this line is not an id, a frame and three coordinates; %s", cure)
		}
		visit(sample)
	}
	if err := lines.Err(); err != nil {
		return diag.Errorf(at, "this file is damaged (%v); %s", err, cure)
	}
	return nil
}

func parseSample(line string) (Sample, bool) {
	var v [5]float64
	n := 0
	for field := range strings.FieldsSeq(line) {
		x, ok := parseNumber(field)
		if !ok || n == len(v) {
			return Sample{}, false
		}
		v[n], n = x, n+1
	}
	whole := func(x float64) bool { return x >= 0 && x <= math.MaxUint32 && x == math.Trunc(x) }
	return Sample{uint32(v[0]), int(v[1]), v[2], v[3], v[4]}, n == len(v) && whole(v[0]) && whole(v[1])
}
