//go:build !windows

package atomicfile

import "os"

// replaceable has nothing to ask, since a file can be replaced while it is open.
func replaceable(string) error { return nil }

func rename(from, to string) error { return os.Rename(from, to) }
