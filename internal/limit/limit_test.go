package limit

import (
	"math"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestARefusalGivesTheFigureTheLimitAndTheCure(t *testing.T) {
	for _, c := range []struct {
		err  error
		want string
	}{
		{Triangles.Check(12_345_678, "cure"), "triangles in a level: 12,345,678 is over the limit of 10,000,000; cure"},
		{Triangles.Check(math.NaN(), "cure"), "triangles in a level: over the limit of 10,000,000; cure"},
		{MapExtent.Check(7260, "cure"), "extent of a map: 7.3 km is over the limit of 6 km; cure"},
		{MapExtent.Check(6001, "cure"), "extent of a map: over the limit of 6 km; cure"},
		{MapUnpacked.Check(3<<29, "cure"), "size of a PBF file once unpacked: 1.5 GiB is over the limit of 256 MiB; cure"},
	} {
		if c.err == nil || c.err.Error() != c.want {
			t.Errorf("got %v, want %s", c.err, c.want)
		}
	}
	if err := Triangles.Check(10_000_000, "cure"); err != nil {
		t.Error(err)
	}
}

func TestTheManualHasEveryLimitAndNoOther(t *testing.T) {
	page, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	stated := map[string]string{}
	for _, table := range regexp.MustCompile(`(?m)^\| What \| Limit \|.*\n\|-.*\n((?:\|.*\n)*)`).FindAllStringSubmatch(string(page), -1) {
		for row := range strings.Lines(table[1]) {
			cells := strings.Split(row, "|")
			stated[strings.ToLower(strings.TrimSpace(cells[1]))] = strings.TrimSpace(cells[2])
		}
	}
	for _, l := range all {
		if got := stated[strings.ToLower(l.what)]; got != l.show(l.most) {
			t.Errorf("the limit on %s is %s, and docs/limits.md says %q", l.what, l.show(l.most), got)
		}
		delete(stated, strings.ToLower(l.what))
	}
	for what := range stated {
		t.Errorf("docs/limits.md has a limit on %s, and the code has none", what)
	}
}
