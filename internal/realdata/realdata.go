// Package realdata finds, for tests, the third-party levels and measurements that the repository does not hold.
package realdata

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a file in $THRONG_TESTDATA, which defaults to shared/data beside
// the checkout. If that folder is absent it skips the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("THRONG_TESTDATA")
	if folder == "" {
		folder = filepath.Join(checkout(t), "..", "shared", "data")
	}
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("needs %s: set THRONG_TESTDATA to the folder of third-party test data", name)
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}

// started is the folder of the package under test, before any test changes it.
var started, _ = os.Getwd()

func checkout(t testing.TB) string {
	for folder := started; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	t.Skip("needs third-party test data, and is not running in a checkout: set THRONG_TESTDATA")
	return ""
}
