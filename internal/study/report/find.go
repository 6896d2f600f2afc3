package report

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/study/record"
)

// search looks for run folders. It follows links, and enters no folder twice.
type search struct {
	finished, unfinished []string

	holdsRuns map[string]bool // by real path
}

// under searches a folder that the user named.
func (s *search) under(folder string) error {
	at := diag.Place{File: folder}
	info, err := os.Stat(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return diag.Errorf(at, "there is no such folder; name one that throng simulate was given as --out")
	case err == nil && !info.IsDir():
		return diag.Errorf(at, "this is a file; name the folder that throng simulate was given as --out")
	}
	found, err := s.enter(folder)
	if err == nil && !found {
		return diag.Errorf(at, "there is no finished run in this folder or under it; run throng simulate with it as --out")
	}
	return err
}

func (s *search) enter(folder string) (found bool, err error) {
	real, err := realPath(folder)
	if found, known := s.holdsRuns[real]; known {
		return found, nil
	}
	var entries []fs.DirEntry
	if err == nil {
		entries, err = os.ReadDir(folder)
	}
	if err != nil {
		return false, diag.Errorf(diag.Place{File: folder}, "cannot read this folder: %v", errors.Unwrap(err))
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if s.holdsRuns[real] = has(record.SummaryFile); has(record.SummaryFile) {
		s.finished, found = append(s.finished, folder), true
	} else if has(record.TimelineFile) || has(record.TrajectoriesFile) {
		s.unfinished = append(s.unfinished, folder)
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.Name()[0] == '.' || !isFolder(path) {
			continue
		}
		below, err := s.enter(path)
		if err != nil {
			return false, err
		}
		found = found || below
	}
	s.holdsRuns[real] = found
	return found, nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
