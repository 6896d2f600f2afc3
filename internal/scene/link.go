package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
)

// elsewhere matches a name that starts at a root, a drive or a home folder, on whichever system it was written.
var elsewhere = regexp.MustCompile(`^(/|~/|[A-Za-z]:)`)

// Linked reads a file that the model names in the file from, which is its own or one that it links.
// It never leaves the model's [Source.folders], and never uses the network.
//
// Models move between machines, so the name may be escaped as in a URL, and if it leads nowhere
// that may be read, its last parts are looked for.
func (s *Source) Linked(from files.Ref, name string) (files.Ref, []byte, error) {
	written := strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "file://")
	if strings.Contains(written, "://") {
		return from, nil, fmt.Errorf("%s is not a local file; download it, and put its name in place of the address", name)
	}
	if s.sealed {
		return from, nil, fmt.Errorf("%s: it is not embedded", name)
	}
	spellings := []string{written}
	if plain, err := url.PathUnescape(written); err == nil && plain != written {
		spellings = []string{strings.ReplaceAll(plain, `\`, "/"), written} // some exporters escape nothing
	}
	var failures []error
	for _, spelling := range spellings {
		ref, data, err := s.search(from, path.Clean(spelling))
		if err == nil {
			return ref, data, nil
		}
		failures = append(failures, err)
	}
	return from, nil, failures[0]
}

// search tries a clean name as it stands, and then ever fewer of its last parts in each of the folders.
func (s *Source) search(from files.Ref, name string) (files.Ref, []byte, error) {
	const mostParts = 16
	failure := s.errOutside(name)
	if !elsewhere.MatchString(name) && s.within(filepath.Join(filepath.Dir(from.String()), name), filepath.Clean) {
		ref := from.Sibling(name)
		data, err := s.readLinked(ref)
		if !errors.Is(err, fs.ErrNotExist) {
			return ref, data, err
		}
		s.note(ref)
		failure = err
	}
	parts := strings.Split(name, "/")
	for parts = parts[max(0, len(parts)-mostParts):]; len(parts) > 0; parts = parts[1:] {
		tail := strings.Join(parts, "/")
		if elsewhere.MatchString(tail) || !filepath.IsLocal(tail) {
			continue
		}
		for _, ref := range []files.Ref{from.Sibling(tail), s.File.Sibling(strings.Repeat("../", s.depth) + tail)} {
			if data, err := s.readLinked(ref); err == nil {
				return ref, data, nil
			}
		}
	}
	return from, nil, failure
}

func (s *Source) errOutside(name string) error {
	folder, _ := filepath.Abs(s.folders()[0])
	return fmt.Errorf("%s is not within %s, and a model may read nothing outside its world's folder; copy it beside %s, or export one .glb",
		name, folder, filepath.Base(s.File.String()))
}

// readLinked reads a file once, however often it is named.
func (s *Source) readLinked(ref files.Ref) ([]byte, error) {
	if data, known := s.linked[ref.String()]; known {
		return data, nil
	}
	if err := s.confine(ref); err != nil {
		return nil, err
	}
	data, err := ref.ReadAtMost(limit.ModelBytes, smaller)
	if err != nil {
		return nil, err
	}
	s.note(ref)
	if reason := standIn(data); reason != "" {
		return nil, fmt.Errorf("%v: %s", ref, reason)
	}
	if err := limit.ModelBytes.Check(float64(s.Size()+len(data)), smaller); err != nil {
		return nil, err
	}
	if s.linked == nil {
		s.linked = map[string][]byte{}
	}
	s.linked[ref.String()], s.linkedBytes = data, s.linkedBytes+len(data)
	return data, nil
}

// confine refuses a file that is outside the folders, by its name or by way of a symbolic link.
func (s *Source) confine(ref files.Ref) error {
	name, onDisk := ref.OnDisk()
	if !s.within(name, filepath.Clean) {
		return s.errOutside(name)
	}
	if _, missing := os.Lstat(name); !onDisk || missing != nil {
		return nil // reading it will tell
	}
	if target := resolved(name); target == "" || !s.within(target, resolved) {
		return s.errOutside("the target of the link " + name)
	}
	return nil
}

// resolved returns a file's whole path with no symbolic link in it, or nothing if that cannot be told.
func resolved(name string) string {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return ""
	}
	if filepath.IsAbs(name) {
		return name
	}
	here, _ := filepath.Abs(".") // which may itself be known by a link
	here, _ = filepath.EvalSymlinks(here)
	return filepath.Join(here, name)
}

// folders returns that of the world, if the model lies beneath it, and the model's own.
func (s *Source) folders() []string {
	own := filepath.Dir(s.File.String())
	return []string{filepath.Join(own, strings.Repeat("../", s.depth)), own}
}

// within reports whether a path lies in one of the folders, once they are spelled as it is.
func (s *Source) within(name string, spell func(string) string) bool {
	return slices.ContainsFunc(s.folders(), func(folder string) bool {
		rest, err := filepath.Rel(spell(folder), name)
		return err == nil && filepath.IsLocal(rest)
	})
}

// depthOf returns how many folders a file lies beneath the one from which it has that name.
// It is zero if the name leads out of that folder.
func depthOf(file files.Ref, name string) int {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	depth, parts := strings.Count(name, "/"), strings.Split(filepath.ToSlash(file.String()), "/")
	if !filepath.IsLocal(name) || depth >= len(parts) || !files.SameName(path.Join(parts[len(parts)-1-depth:]...), name) {
		return 0
	}
	return depth
}
