package files

import (
	"io/fs"
	"strings"
)

// Mirror is a bundle that stands in for a disk, perhaps another system's. It holds the files that are
// named by their whole paths too, so nothing in it leads to this machine's.
type Mirror interface {
	fs.FS
	Mirrors()
}

// wholeAnywhere reports whether a name with forward slashes is absolute on Unix or on Windows.
func wholeAnywhere(name string) bool {
	return strings.HasPrefix(name, "/") || strings.Index(name, ":/") == 1
}
