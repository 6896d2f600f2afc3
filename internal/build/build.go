// Package build says which program this is.
package build

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// Name names the program exactly enough to tell whether another would give the same results.
// That is its version, and a hash of its file if it was built from code that has none of its own.
func Name() string {
	name := "throng " + Version()
	if !strings.Contains(name, "(") && !strings.HasSuffix(name, "+dirty") {
		return name
	}
	path, _ := os.Executable()
	file, err := os.Open(path)
	if err != nil {
		return name
	}
	defer file.Close()
	h := sha256.New()
	if _, err := io.Copy(h, file); err != nil {
		return name
	}
	return fmt.Sprintf("%s, build %.6x", name, h.Sum(nil))
}

// Exactly is [Name] with the platform and the compiler, which may round differently.
var Exactly = sync.OnceValue(func() string {
	return fmt.Sprintf("%s, %s/%s, %s", Name(), runtime.GOOS, runtime.GOARCH, runtime.Version())
})

// Version returns the version that Go stamped on the program.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown version)"
}

// Commit returns the commit that the program was built from, if Go recorded it.
func Commit() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	return commitOf(info)
}

// pseudoVersion ends in a time and a commit. It is all that go install records of a commit with no tag.
var pseudoVersion = regexp.MustCompile(`[.-]\d{14}-([0-9a-f]{12})$`)

func commitOf(info *debug.BuildInfo) string {
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return setting.Value
		}
	}
	if match := pseudoVersion.FindStringSubmatch(info.Main.Version); match != nil {
		return match[1]
	}
	return ""
}
