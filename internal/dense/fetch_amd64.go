//go:build !purego

package dense

import "unsafe"

//go:noescape
func fetch(from unsafe.Pointer, size uintptr)
