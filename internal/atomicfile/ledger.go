package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// ledger is all that the process has put on the disk and not yet finished.
type ledger struct {
	mutex   sync.Mutex
	drafts  map[*os.File]bool
	folders map[string]bool // made for drafts; batches may share them
}

var unfinished = ledger{drafts: map[*os.File]bool{}, folders: map[string]bool{}}

// Abandon is for a program that is about to exit while it may still be writing. It waits for a batch whose files
// are taking their places, and removes all other drafts. From then on, whatever would change the disk blocks.
func Abandon() {
	unfinished.mutex.Lock()
	for file := range unfinished.drafts {
		unfinished.remove(file)
	}
}

func (l *ledger) create(name string) (*os.File, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	folder := filepath.Dir(name)
	for f := folder; isMissing(f) && f != filepath.Dir(f); f = filepath.Dir(f) {
		l.folders[f] = true
	}
	var file *os.File
	err := os.MkdirAll(folder, 0o777)
	if err == nil {
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err != nil {
		l.prune(folder)
		return nil, err
	}
	l.drafts[file] = true
	return file, nil
}

func isMissing(name string) bool {
	_, err := os.Lstat(name)
	return errors.Is(err, fs.ErrNotExist)
}

func (l *ledger) apply(changes []change) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, c := range changes {
		if c.draft == nil {
			if err := os.Remove(c.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			continue
		}
		if err := rename(c.draft.file.Name(), c.path); err != nil {
			return cannotWrite(c.draft.path, err)
		}
		delete(l.drafts, c.draft.file)
		for f := filepath.Dir(c.path); l.folders[f]; f = filepath.Dir(f) {
			delete(l.folders, f)
		}
	}
	return nil
}

func (l *ledger) discard(file *os.File) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.drafts[file] {
		l.remove(file)
	}
}

func (l *ledger) remove(file *os.File) {
	file.Close() // Windows removes no file that is open
	_ = os.Remove(file.Name())
	delete(l.drafts, file)
	l.prune(filepath.Dir(file.Name()))
}

// prune removes a folder and those above it, as long as they were made for drafts and are empty.
func (l *ledger) prune(folder string) {
	for ; l.folders[folder] && (os.Remove(folder) == nil || isMissing(folder)); folder = filepath.Dir(folder) {
		delete(l.folders, folder)
	}
}
