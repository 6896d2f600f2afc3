package cli

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
)

// Build names the program exactly enough to tell whether another would give the same results.
// That is its version, and a hash of its file if it was built from code that has none of its own.
func Build() string {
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
