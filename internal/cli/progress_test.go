package cli

import (
	"strings"
	"testing"
)

func TestProgressInALogIsALineAStage(t *testing.T) {
	var log strings.Builder
	p := NewProgress(&log)
	for _, stage := range []string{"navmesh", "light"} {
		for done := range 4 {
			p.Update(stage, done, 3)
		}
	}
	p.Close()
	p.Update("light", 0, 0)
	if want := "baking navmesh\nbaking light\nbaking light\n"; log.String() != want {
		t.Errorf("got %q, want %q", &log, want)
	}
}

func TestProgressOnATerminalLeavesNoLineBehind(t *testing.T) {
	var screen strings.Builder
	p := &Progress{to: &screen, terminal: true}
	p.Update("navmesh", 1, 4)
	p.Update("navmesh", 4, 4)
	p.Update("light", 1, 2)
	p.Close()
	got := screen.String()
	if !strings.Contains(got, "baking navmesh  25%") || !strings.Contains(got, "baking light  50%") || strings.Contains(got, "\n") || !strings.HasSuffix(got, " \r") {
		t.Errorf("got %q", got)
	}
}
