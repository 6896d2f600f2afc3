package files

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// SameName reports whether two names differ at most as they do when they move between systems and through
// word processors: in case, in how accents are encoded, and in the kind of their blanks, dashes and apostrophes.
func SameName(a, b string) bool { return Fold(a) == Fold(b) }

// Fold returns the same text for all the names that [SameName] takes for one.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII:
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Pd, r):
			return '-'
		case r == '‘' || r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(trim(name)))
}

// slashes also undoes what JSON makes of the single backslash in "models\town.glb".
var slashes = strings.NewReplacer(`\`, "/", "\t", "/t", "\n", "/n", "\r", "/r", "\b", "/b", "\f", "/f")

// trim drops the blanks, quotes and direction marks that come with a path that was copied.
func trim(name string) string {
	return strings.TrimFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.Zs, unicode.Cf) || strings.ContainsRune(`"“”„`, r)
	})
}

// spelledOnDisk respells as much of a clean path as is there.
func spelledOnDisk(name string) string {
	folder, base := filepath.Dir(name), filepath.Base(name)
	if folder == name || isThere(name) {
		return name
	}
	folder = spelledOnDisk(folder)
	if name = filepath.Join(folder, base); isThere(name) {
		return name
	}
	if same := spellings(folder, base); len(same) == 1 {
		return filepath.Join(folder, same[0])
	}
	return name
}

// spellings returns what a folder holds under the same name.
func spellings(folder, name string) (same []string) {
	name = Fold(name)
	for _, other := range namesIn(folder) {
		if Fold(other) == name {
			same = append(same, other)
		}
	}
	return same
}

func namesIn(folder string) (names []string) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func isThere(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
