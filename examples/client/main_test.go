package main

import (
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/server"
)

func TestItWalksOnALiveServer(t *testing.T) {
	t.Setenv("THRONG_CACHE", t.TempDir())
	field := filepath.Join(t.TempDir(), "field.wkt")
	if err := os.WriteFile(field, []byte("POLYGON((0 0, 30 0, 30 30, 0 30, 0 0))"), 0o644); err != nil {
		t.Fatal(err)
	}
	crowd, err := server.New(t.Context(), server.Options{World: field, Light: "off", Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer crowd.Close()
	go crowd.Run(t.Context())
	web := httptest.NewServer(crowd.Handler())
	defer web.Close()

	var out strings.Builder
	want := regexp.MustCompile(`^walked 3.2 m in field, among \d\d+ others\nthe nearest is \d.\d m away: \w+, in wander/\w+\n$`)
	if err := visit(t.Context(), web.URL, &out); err != nil || !want.MatchString(out.String()) {
		t.Errorf("it printed %q, and ended with %v", &out, err)
	}
}
