package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// replaceable finds a file that a spreadsheet holds open, or that is read-only, before any of its batch is replaced.
func replaceable(path string) error {
	return patiently(func() error {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			return file.Close()
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
}

func rename(from, to string) error { return patiently(func() error { return os.Rename(from, to) }) }

// patiently waits out a virus scanner or a reader: Windows replaces no file that is open.
func patiently(try func() error) (err error) {
	for wait := time.Millisecond; wait < time.Second; wait *= 2 {
		if err = try(); err == nil || errors.Is(err, fs.ErrNotExist) {
			return err
		}
		time.Sleep(wait)
	}
	return fmt.Errorf("%v; close any program that has it open", errors.Unwrap(err))
}
