// Package files names and reads the files of a world, whether they lie on disk or are bundled with the program.
//
// It is the one place that turns a name, as somebody typed it, into a file ([Find], [Ref.Sibling]),
// and a file's bytes into text ([Text]).
package files

import (
	"io/fs"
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

// Disk names a file on disk, by exactly that name.
func Disk(name string) Ref { return Ref{path: filepath.Clean(name)} }

// Bundled names a file in an embedded file system.
func Bundled(bundle fs.FS, name string) Ref { return Ref{bundle, path.Clean(name)} }

// Find names the file or folder that somebody means by a name on the command line: the one of exactly that
// name, or else what [Ref.Sibling] would make of it.
func Find(name string) Ref {
	if isThere(name) {
		return Disk(name)
	}
	return Ref{}.Sibling(name)
}

// Sibling resolves a name that stands in r's text. It may be absolute, and may use either slash.
// If no file on disk has exactly that name, it stands for the only one that has the [SameName].
func (r Ref) Sibling(name string) Ref {
	name = slashes.Replace(trim(name))
	_, mirror := r.bundle.(Mirror)
	switch native := filepath.FromSlash(name); {
	case mirror && wholeAnywhere(name):
		return Bundled(r.bundle, name)
	case filepath.IsAbs(native):
		return Disk(spelledOnDisk(filepath.Clean(native)))
	case r.bundle != nil:
		return Bundled(r.bundle, path.Join(path.Dir(r.path), name))
	default:
		return Disk(spelledOnDisk(filepath.Join(filepath.Dir(r.path), native)))
	}
}

// String returns the name to show to the user.
func (r Ref) String() string { return r.path }

// Ext returns the last extension in lower case, with its dot.
func (r Ref) Ext() string { return strings.ToLower(filepath.Ext(r.path)) }

// OnDisk returns the file's path, unless it is bundled.
func (r Ref) OnDisk() (name string, ok bool) { return r.path, r.bundle == nil }

// Place returns the place of the file as a whole, for a diagnostic.
func (r Ref) Place() diag.Place { return diag.Place{File: r.path} }
