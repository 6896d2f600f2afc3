package recording

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// createFile opens a file to record in. A recording that is there already is moved aside, as run.1.rec
// for run.rec: it may be that of the crash after which the server has just been restarted.
func createFile(name string) (file *os.File, kept string, err error) {
	switch info, err := os.Stat(name); {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil, "", fmt.Errorf("%s: cannot record in a folder or a device; name a file", name)
	case info.Size() == 0:
	case !isRecording(name):
		return nil, "", fmt.Errorf("%s: this file exists, and is not a recording; name another", name)
	default:
		kept = freeName(name)
		if err := os.Rename(name, kept); err != nil {
			return nil, "", cannotWrite(name, err)
		}
	}
	if err = os.MkdirAll(filepath.Dir(name), 0o755); err == nil {
		file, err = os.Create(name)
	}
	if err != nil {
		undoCreate(name, kept)
		return nil, "", cannotWrite(name, err)
	}
	return file, kept, nil
}

// undoCreate removes a recording that could not begin, and puts back any that made way for it.
func undoCreate(name, kept string) {
	if kept == "" {
		_ = os.Remove(name)
	} else {
		_ = os.Rename(kept, name)
	}
}

func isRecording(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = readVersion(bufio.NewReader(file))
	return err == nil
}

func freeName(name string) string {
	extension := filepath.Ext(name)
	for n := 1; ; n++ {
		other := fmt.Sprintf("%s.%d%s", strings.TrimSuffix(name, extension), n, extension)
		if _, err := os.Lstat(other); err != nil {
			return other
		}
	}
}

func cannotWrite(name string, err error) error {
	return fmt.Errorf("%s: cannot record there: %w", name, withoutPath(err))
}

func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
