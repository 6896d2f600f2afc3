package world

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
)

// allocated returns the bytes that it takes to check a world of so many entries, and all its variants.
func allocated(t *testing.T, form, entry string, entries int) uint64 {
	var list strings.Builder
	for i := range entries {
		fmt.Fprintf(&list, "\"e%d\": %s,\n", i, entry)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	file := files.Disk(FileName)
	l := loader{texts: map[files.Ref][]byte{file: []byte(with(strings.ReplaceAll(form, "…", list.String())))}}
	w, problems := l.load(file, Options{})
	if w == nil {
		t.Fatal(problems)
	}
	for _, name := range w.VariantNames() {
		w.InspectVariant(name)
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestWorkGrowsInStepWithAWorld(t *testing.T) {
	for _, c := range []struct {
		form, entry string
		usual       int
	}{
		{`"places": {…}, "variants": {"v": {"places": {…}}}`, `{"at": [1, 0, 2]}`, 200},
		{`"places": {…}`, `{"att": [1, 0, 2]}`, 200},
		{`"variants": {…}`, `{"seed": 2}`, 10},
	} {
		if usual, large := allocated(t, c.form, c.entry, c.usual), allocated(t, c.form, c.entry, 10*c.usual); large > 12*usual {
			t.Errorf("%s: ten times the entries take %d times the bytes", c.form, large/usual)
		}
	}
}

func TestTooManyVariantsAreRefused(t *testing.T) {
	var list strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&list, `"v%d": {},`, i)
	}
	if _, err := Parse(files.Disk(FileName), []byte(with(`"variants": {`+list.String()+`}`)), Options{}); err == nil || !strings.Contains(err.Error(), "1,001 is over the limit") {
		t.Errorf("got %v", err)
	}
}
