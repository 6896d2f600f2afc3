package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
)

// draft is a file's new contents, under a hidden name beside it.
type draft struct {
	path   string // as the caller named it
	target string // with links followed
	file   *os.File
	buffer *bufio.Writer // nil once closed
	err    error         // the first
}

func newDraft(path string) (*draft, error) {
	d := &draft{path: path, target: path}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		d.target = target
	}
	old, missing := os.Stat(d.target)
	if missing == nil && !old.Mode().IsRegular() {
		return nil, cannotWrite(path, errors.New("it is not a plain file"))
	}
	file, err := unfinished.create(draftName(d.target))
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	if missing == nil {
		_ = file.Chmod(old.Mode().Perm()) // FAT and some network drives have no modes
	}
	d.file, d.buffer = file, bufio.NewWriter(file)
	return d, nil
}

var draftPattern = regexp.MustCompile(`^\..+\.\d+\.tmp$`)

func draftName(path string) string {
	const longest = 50 // letters, so that the longest name that a disk takes has a draft too
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".%.*s.%d.tmp", longest, filepath.Base(path), rand.Uint64()))
}

// Sweep removes the drafts that a killed program left in a folder, in which nobody may now be writing.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder) // writing will say why not
	for _, entry := range entries {
		if draftPattern.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

func (d *draft) Write(p []byte) (int, error) {
	n, err := d.buffer.Write(p)
	d.fail(err)
	return n, d.err
}

func (d *draft) fail(err error) {
	if d.err == nil {
		d.err = cannotWrite(d.path, err)
	}
}

// close returns once the contents are on the disk, which may only now turn out to be full.
func (d *draft) close() error {
	if d.buffer != nil && d.err == nil {
		d.fail(d.buffer.Flush())
		d.fail(d.file.Sync())
		d.fail(d.file.Close())
		d.buffer = nil
	}
	return d.err
}

// cannotWrite names the file that the user knows of, and not its draft.
func cannotWrite(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && draftPattern.MatchString(filepath.Base(failed.Path)) {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return fmt.Errorf("cannot write %s: %w; make room, or write to another disk", path, err)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fmt.Errorf("cannot write %s: %w; use a folder that you may write in", path, err)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
