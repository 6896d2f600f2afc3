//go:build !amd64 || purego

package dense

import "unsafe"

func fetch(unsafe.Pointer, uintptr) {}
