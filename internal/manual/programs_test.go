package manual

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// bin is where the programs are built.
var bin string

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "throng-manual"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(bin)
	m.Run()
}

var programs = map[string]func() error{"throng": builder("./cmd/throng"), "client-g3n": builder("./client-g3n")}

func builder(source string) func() error {
	return sync.OnceValue(func() error {
		build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", bin+string(filepath.Separator), source)
		build.Dir = root
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("go build %s: %w\n%s", source, err, out)
		}
		return nil
	})
}

// program returns the path of throng or client-g3n, which it builds on the first call.
func program(t *testing.T, name string) string {
	t.Helper()
	if err := programs[name](); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(bin, name)
}
