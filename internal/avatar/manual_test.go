package avatar

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
)

// Clients in other languages predict by the manual's table.
func TestTheManualsStepsAreTrue(t *testing.T) {
	manual, err := os.ReadFile("../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	rows, settings := 0, Settings{Walk: 1.6, Run: 4.5}
	for line := range strings.Lines(string(manual)) {
		var (
			in   Intent
			want geom.Vec2
		)
		if _, err := fmt.Sscanf(line, "| %d | %d | %t | %d | %g | %g |", &in.Forward, &in.Right, &in.Run, &in.Yaw, &want.X, &want.Z); err != nil {
			continue
		}
		if rows++; in.direction().Scale(settings.Speed(in.Run)*0.05).Dist(want) > 1e-4 {
			t.Errorf("%+v does not step by %v", in, want)
		}
	}
	if rows < 4 {
		t.Errorf("the manual has %d steps", rows)
	}
}
