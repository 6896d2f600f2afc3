package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

// ErrNotRegular is matched by the error for a folder, a device or a pipe, which may never end.
var ErrNotRegular = errors.New("it is a folder or a device; name a file")

// Read returns the contents of a regular file. The error for a missing one matches [fs.ErrNotExist].
func (r Ref) Read() ([]byte, error) {
	data, err := r.read()
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &readError{r, failed.Err}
	}
	return data, err
}

// ReadAtMost is [Ref.Read] that refuses a file that is too large, before it reads any of it.
func (r Ref) ReadAtMost(most limit.Limit, cure string) ([]byte, error) {
	if info, err := os.Stat(r.path); r.bundle == nil && err == nil {
		if err := most.Check(float64(info.Size()), cure); err != nil {
			return nil, diag.Errorf(r.Place(), "%v", err)
		}
	}
	return r.Read()
}

// Drain is [Ref.ReadAtMost] for standard input or a pipe. The name is for messages.
func Drain(name string, in io.Reader, most limit.Limit, cure string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, int64(most.Most())+1))
	if err != nil {
		return nil, &readError{Ref{path: name}, err}
	}
	if len(data) > most.Most() {
		return nil, diag.Errorf(diag.Place{File: name}, "%v", most.Passed(cure))
	}
	return data, nil
}

func (r Ref) read() ([]byte, error) {
	if r.bundle != nil {
		return fs.ReadFile(r.bundle, r.path)
	}
	if info, err := os.Stat(r.path); err == nil && !info.Mode().IsRegular() {
		return nil, &readError{r, ErrNotRegular}
	}
	return os.ReadFile(r.path)
}

type readError struct {
	ref   Ref
	cause error
}

func (e *readError) Error() string {
	switch {
	case errors.Is(e.cause, fs.ErrNotExist):
		return e.ref.path + ": no such file; " + e.ref.Advice()
	case e.cause == ErrNotRegular:
		return e.ref.path + ": " + e.cause.Error()
	}
	return e.ref.path + ": cannot read it: " + e.cause.Error()
}

func (e *readError) Unwrap() error { return e.cause }

var driveLetter = regexp.MustCompile(`(^|/)[A-Za-z]:/`)

// Advice words the likeliest cure for a file that is missing.
func (r Ref) Advice() string {
	const usual = "check the name and its folder"
	if r.bundle != nil {
		return usual
	}
	folder, base := filepath.Dir(r.path), filepath.Base(r.path)
	if filepath.VolumeName(r.path) == "" && driveLetter.MatchString(r.path) {
		return "this system has no drive letters, so give the path that the file has here"
	}
	if same := spellings(folder, base); len(same) > 1 {
		return fmt.Sprintf("it could be %q or %q, so spell it as one of those", same[0], same[1])
	}
	for _, other := range namesIn(folder) {
		if strings.HasPrefix(Fold(other), Fold(base)+".") { // Windows hides the last extension
			return fmt.Sprintf("%s: there is a %q", usual, other)
		}
	}
	return usual
}
