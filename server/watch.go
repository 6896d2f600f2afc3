package server

import (
	"io/fs"
	"maps"
	"os"
	"time"

	"github.com/throng-crowd/throng/internal/files"
)

// pollPeriod is how often the world's files are looked at. A change is read once it has held for one period.
//
// Looking by name finds what a watch on a file or its folder misses: a save by rename, a link that
// is pointed elsewhere, a folder that is replaced, and a write from across a mount.
const pollPeriod = 100 * time.Millisecond

// stamps are how some files looked at one moment. That of a missing file is nil.
type stamps map[string]fs.FileInfo

// note adds the files that are on disk and not yet known.
func (s stamps) note(refs ...files.Ref) {
	for _, ref := range refs {
		name, onDisk := ref.OnDisk()
		if _, known := s[name]; onDisk && !known {
			s[name] = stamp(name)
		}
	}
}

func stamp(name string) fs.FileInfo {
	info, err := os.Stat(name)
	if err != nil {
		return nil
	}
	return info
}

// again returns how the same files look now.
func (s stamps) again() stamps {
	now := make(stamps, len(s))
	for name := range s {
		now[name] = stamp(name)
	}
	return now
}

// forgotten returns the same files as missing, so that they seem to have changed.
func (s stamps) forgotten() stamps {
	missing := make(stamps, len(s))
	for name := range s {
		missing[name] = nil
	}
	return missing
}

func (s stamps) equal(other stamps) bool { return maps.EqualFunc(s, other, sameStamp) }

func sameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}

// asRead returns the stamps of the files that a load used, such that any change since it read them shows.
// Before holds those that were known when it began; the others can only be judged by their times.
func asRead(sources []files.Ref, before stamps, began time.Time) stamps {
	read := stamps{}
	read.note(sources...)
	for name, info := range read {
		if earlier, known := before[name]; known {
			read[name] = earlier
		} else if info != nil && info.ModTime().After(began) && info.ModTime().Before(time.Now()) {
			read[name] = nil
		}
	}
	return read
}

// watch reloads the world when its files have changed, and have stopped changing.
func (s *Server) watch() {
	polls := time.NewTicker(pollPeriod)
	defer polls.Stop()
	var last stamps
	for {
		select {
		case <-s.life.Done():
			return
		case <-polls.C:
		}
		s.reloading.Lock()
		now := s.watched.again()
		if !now.equal(s.watched) && now.equal(last) {
			s.reload(s.life)
		}
		s.reloading.Unlock()
		last = now
	}
}
