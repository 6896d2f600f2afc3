package dense

import "golang.org/x/sys/unix"

// useLargePages gives advice, which a kernel is free to refuse: for pages to come, and for those already in use.
func useLargePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
	_ = unix.Madvise(memory, unix.MADV_COLLAPSE)
}
