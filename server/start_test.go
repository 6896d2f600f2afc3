package server

import (
	"log/slog"
	"testing"
)

// BenchmarkStartUnchanged starts the bundled town from its cached bake.
func BenchmarkStartUnchanged(b *testing.B) {
	start := func() {
		s, err := New(b.Context(), Options{Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			b.Fatal(err)
		}
		s.Close()
	}
	start()
	for b.Loop() {
		start()
	}
}
