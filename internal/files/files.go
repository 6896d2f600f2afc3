// Package files names the files of a world, whether they lie on disk or are bundled with the program.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
)

// Ref names one file. Refs are comparable if their file systems are, as an embed.FS is.
type Ref struct {
	bundle fs.FS // nil for the disk
	path   string
}

// Disk names a file on disk.
func Disk(name string) Ref { return Ref{path: filepath.Clean(name)} }

// Bundled names a file in an embedded file system.
func Bundled(bundle fs.FS, name string) Ref { return Ref{bundle, path.Clean(name)} }

// Sibling resolves a name that stands in r's text. It may be absolute, and may use either slash.
func (r Ref) Sibling(name string) Ref {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case filepath.IsAbs(filepath.FromSlash(name)):
		return Disk(filepath.FromSlash(name))
	case r.bundle != nil:
		return Bundled(r.bundle, path.Join(path.Dir(r.path), name))
	}
	return Disk(filepath.Join(filepath.Dir(r.path), filepath.FromSlash(name)))
}

// String returns the name to show to the user.
func (r Ref) String() string { return r.path }

// Ext returns the last extension in lower case, with its dot.
func (r Ref) Ext() string { return strings.ToLower(filepath.Ext(r.path)) }

// OnDisk returns the file's path, unless it is bundled.
func (r Ref) OnDisk() (name string, ok bool) { return r.path, r.bundle == nil }

// Read returns the contents. The error for a missing file matches [fs.ErrNotExist].
func (r Ref) Read() ([]byte, error) {
	data, err := r.read()
	var failed *fs.PathError
	if errors.As(err, &failed) {
		return nil, &readError{r, failed.Err}
	}
	return data, err
}

func (r Ref) read() ([]byte, error) {
	if r.bundle != nil {
		return fs.ReadFile(r.bundle, r.path)
	}
	return os.ReadFile(r.path)
}

// Place returns the place of the file as a whole, for a diagnostic.
func (r Ref) Place() diag.Place { return diag.Place{File: r.path} }

type readError struct {
	ref   Ref
	cause error
}

func (e *readError) Error() string {
	if errors.Is(e.cause, fs.ErrNotExist) {
		return e.ref.path + ": no such file; check the name and its folder"
	}
	return e.ref.path + ": cannot read it: " + e.cause.Error()
}

func (e *readError) Unwrap() error { return e.cause }
