//go:build !linux

package dense

func useLargePages([]byte) {}
