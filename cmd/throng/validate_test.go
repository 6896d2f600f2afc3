package main

import (
	"os"
	"testing"
)

func TestValidatePrintsFiguresAndWritesOnlyWhenAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	out, _ := throng(t, 0, "validate", "rimea-1", "rimea-6", "--max-seeds", "1")
	holds(t, out, "Time over 40 m", "[26 to 34]", "only 1 of 3 seeds", "2 of 2 cases pass")
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("a partial run wrote %v", left)
	}
	if !result[struct{ Pass bool }](t, 0, "validate", "rimea-1", "--out", "manual").Pass {
		t.Error("the JSON does not say that it passed")
	}
	page, _ := os.ReadFile("manual/validation.md")
	holds(t, string(page), "| 26 to 34 | pass |")

	_, log := throng(t, 2, "validate", "dors")
	holds(t, log, `did you mean "doors"`)
	throng(t, 2, "validate", "--max-seeds", "0")
}

func TestValidationWorldsAreOrdinaryWorlds(t *testing.T) {
	t.Chdir(t.TempDir())
	throng(t, 0, "init", "validation/rimea-13", "mine")
	throng(t, 0, "check", "mine")
	out, _ := throng(t, 1, "check", "validation/dors")
	holds(t, out, `did you mean "validation/doors"`)
}
