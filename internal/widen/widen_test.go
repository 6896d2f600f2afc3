package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

// The test that the assembly computes the same bits is beside it.
func TestTheMovementKernelIsUpToDate(t *testing.T) {
	got, err := widen("../crowd/anticipate", "step")
	if err != nil {
		t.Fatal(err)
	}
	if want, _ := os.ReadFile("../crowd/anticipate/step_amd64.s"); !bytes.Equal(got, want) {
		t.Error("run go generate ./internal/crowd/anticipate")
	}
}

func TestWhatCannotBeWidenedIsRefusedWithItsLine(t *testing.T) {
	for body, want := range map[string]string{
		"for i := range o { if o[i].x > 0 { return } }": "a return in a loop",
		"for i := range o { if o[i].x > 0 { break } }":  "this break",
		"for s.x > 0 { s.x-- }":                         "this kind of statement",
		"s.x = min(s.x, 1)":                             "this call",
		"var y float64; _ = y":                          "a value of type float64",
	} {
		folder := t.TempDir()
		source := "package p\ntype r struct{ x float32 }\nfunc step(s *r, o []r) {\n" + body + "\n}\n"
		if err := os.CopyFS(folder, fstest.MapFS{"p.go": {Data: []byte(source)}, "go.mod": {Data: []byte("module p\ngo 1.26\n")}}); err != nil {
			t.Fatal(err)
		}
		if _, err := widen(folder, "step"); err == nil || !strings.Contains(err.Error(), "p.go:4:") || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
}
