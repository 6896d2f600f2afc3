// Package dense makes large arrays quick to read out of order. With a multitude, a tick waits mostly for memory.
// Nothing here changes a result.
package dense

import "unsafe"

// Grow returns a slice of n elements that begins with those of s, or s itself if it is as long.
// Unlike append, it leaves no room spare.
func Grow[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	grown := make([]T, n)
	Settle(grown)
	copy(grown, s)
	return grown
}

// Settle asks the system to keep a large array on large pages, whose addresses the processor finds sooner.
func Settle[T any](s []T) {
	const page = 2 << 20
	var element T
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(cap(s))*unsafe.Sizeof(element))
	before := int(-uintptr(unsafe.Pointer(unsafe.SliceData(s))) % page)
	if whole := (len(bytes) - before) / page * page; whole > 0 {
		useLargePages(bytes[before : before+whole])
	}
}

// Fetch starts bringing a value into the processor's cache, for use a moment later.
func Fetch[T any](p *T) { fetch(unsafe.Pointer(p), unsafe.Sizeof(*p)) }
