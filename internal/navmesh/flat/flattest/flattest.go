// Package flattest builds the navmeshes of plans for tests.
package flattest

import (
	"context"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/flat"
	"github.com/throng-crowd/throng/internal/scene/plan"
)

// T is the part of a test, or of a property, that this package needs.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Mesh returns the navmesh of a plan in WKT or GeoJSON, at the default settings.
// The corner "x y h" is at {x, h, −y}.
func Mesh(t T, text string) *navmesh.Mesh {
	t.Helper()
	return Inset(t, text, flat.Radius)
}

// Inset is [Mesh] with another radius.
func Inset(t T, text string, radius float64) *navmesh.Mesh {
	t.Helper()
	level, err := plan.Parse(text)
	if err != nil {
		t.Fatalf("reading the plan: %v", err)
	}
	var s navmesh.Settings
	s.SetDefaults()
	s.Radius = radius
	m, err := flat.Build(context.Background(), level.Sheets, s)
	if err != nil {
		t.Fatalf("building the navmesh: %v", err)
	}
	return m
}
