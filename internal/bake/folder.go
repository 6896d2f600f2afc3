package bake

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/world"
)

// cacheVariable names the environment variable that replaces the user's cache folder.
const cacheVariable = "THRONG_CACHE"

var errNoCache = errors.New("there is no user's cache folder")

// Folder returns where a world's bake belongs: baked/ beside it, or, for a world that is bundled or
// lies in a folder that cannot be written, a folder of its own in the user's cache.
func Folder(w *world.World) (string, error) {
	err := errNoCache
	for _, folder := range folders(w, "") {
		if err = probe(folder); err == nil {
			return folder, nil
		}
	}
	return "", fmt.Errorf("%s: found nowhere to write its bake (%w); name a folder with --out or %s", w.File, err, cacheVariable)
}

// probe learns whether files could be made in the folder, by making one in the nearest that exists.
func probe(folder string) error {
	existing := filepath.Clean(folder)
	for {
		if _, err := os.Stat(existing); !errors.Is(err, fs.ErrNotExist) || existing == filepath.Dir(existing) {
			break
		}
		existing = filepath.Dir(existing)
	}
	f, err := os.CreateTemp(existing, ".probe.*.tmp")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", folder, errors.Unwrap(err))
	}
	f.Close()
	return os.Remove(f.Name())
}

// folders returns where the world's bake may lie, the best first.
func folders(w *world.World, only string) []string {
	if only != "" {
		return []string{only}
	}
	return slices.DeleteFunc([]string{beside(w), inUsersCache(w)}, func(folder string) bool { return folder == "" })
}

// writable is [folders] less the folder beside a bare level, unless a bake was once asked for there:
// merely looking at a level leaves nothing among its owner's files.
func writable(w *world.World, only string) []string {
	all := folders(w, only)
	if only == "" && w.Bare() {
		if _, err := os.Stat(filepath.Join(beside(w), fileName(w, ""))); err != nil {
			return all[1:]
		}
	}
	return all
}

func beside(w *world.World) string {
	if name, onDisk := w.File.OnDisk(); onDisk {
		return filepath.Join(filepath.Dir(name), "baked")
	}
	return ""
}

// UsersCache returns the folder for all that Throng caches for the user, or nothing if there is none.
func UsersCache() string {
	if users, err := os.UserCacheDir(); err == nil && os.Getenv(cacheVariable) == "" {
		return filepath.Join(users, "throng")
	}
	return os.Getenv(cacheVariable)
}

func inUsersCache(w *world.World) string {
	root := UsersCache()
	if root == "" {
		return ""
	}
	name, onDisk := w.File.OnDisk()
	if !onDisk {
		return filepath.Join(root, "baked", w.Name)
	}
	if whole, err := filepath.Abs(name); err == nil {
		name = whole
	}
	sum := sha256.Sum256([]byte(name))
	return filepath.Join(root, "baked", fmt.Sprintf("%s-%x", safe(w.Name), sum[:6]))
}

// fileName keeps apart the worlds, bare levels and variants of one folder.
func fileName(w *world.World, variant string) string {
	name := filepath.Base(w.File.String())
	if !w.Bare() {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	if variant != "" {
		name += "." + safe(variant)
	}
	return name + ".bake"
}

// safe returns a name that any file system takes.
func safe(name string) string {
	const longest = 80
	name = url.QueryEscape(name)
	return name[:min(len(name), longest)]
}
