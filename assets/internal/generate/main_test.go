package main

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestCommittedModelsAreCurrent(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the models are made on amd64; other processors fuse multiplications, and so round differently")
	}
	for _, m := range models() {
		made, err := m.make()
		if err != nil {
			t.Fatalf("%s: %v", m.path, err)
		}
		committed, err := os.ReadFile(filepath.Join("..", "..", m.path))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(made, committed) {
			t.Errorf("%s is not what the generator makes; run go generate ./assets", m.path)
		}
		if len(made) > 2_000_000 {
			t.Errorf("%s is %d bytes; keep it under 2 MB", m.path, len(made))
		}
	}
}
