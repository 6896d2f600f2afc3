// Package compat holds this build to what earlier releases promised: the names in api, and the samples in testdata.
package compat

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

const root = "../../"

var extend = flag.Bool("extend", false, "add to the listings in api what they lack; nothing is ever taken out")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkListing fails unless a file in api has just these entries.
func checkListing(t *testing.T, name string, entries []string) {
	name = "api/" + name
	var comments, listed []string
	for line := range strings.Lines(string(must(os.ReadFile(root + name)))) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			comments = append(comments, line)
		} else if line != "" {
			listed = append(listed, line)
		}
	}
	for _, entry := range missing(listed, entries) {
		t.Errorf("%s promises what has changed or gone; put it back, and give the new thing another name:\n\t%s", name, entry)
	}
	added := missing(entries, listed)
	if *extend {
		all := slices.Compact(slices.Sorted(slices.Values(append(listed, added...))))
		if err := os.WriteFile(root+name, []byte(strings.Join(append(comments, all...), "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, entry := range added {
		t.Errorf("%s lacks this; hide it, or promise it for good with: go test ./internal/compat -run Listed -extend\n\t%s", name, entry)
	}
}

// missing returns those of want that got lacks.
func missing(want, got []string) []string {
	return slices.DeleteFunc(slices.Clone(want), func(s string) bool { return slices.Contains(got, s) })
}
