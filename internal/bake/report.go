package bake

import (
	"time"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

// Report says what a bake did and decided. Positions are in the level's own coordinates.
type Report struct {
	File     string        `json:"file,omitempty"` // the bake file; empty if there is none
	Stages   []StageReport `json:"stages"`
	Start    [3]float64    `json:"start"`
	Floors   []Floor       `json:"floors"` // the start's, then the others from the largest
	Notes    []string      `json:"notes,omitempty"`
	Warnings diag.List     `json:"warnings,omitempty"`
}

// StageReport is what one stage did.
type StageReport struct {
	Stage   Stage   `json:"stage"`
	Source  Source  `json:"source"`
	Seconds float64 `json:"seconds"`
	Counts  []Count `json:"counts"`
}

// Count is how many of something a stage gave.
type Count struct {
	Of string `json:"of"`
	N  int    `json:"n"`
}

// Floor is a part of the navmesh within which everywhere can be reached.
type Floor struct {
	Area float64    `json:"area"` // m²
	At   [3]float64 `json:"at"`   // a point on it, fit for "start"
	Low  float64    `json:"low"`
	High float64    `json:"high"`
}

// Source says where a stage's result came from, or why it was built.
type Source string

// The sources.
const (
	Read    Source = "read"    // from the level's file
	Cached  Source = "cached"  // from the bake file, or the previous level
	New     Source = "new"     // built, since there was none to be had
	Stale   Source = "stale"   // built, since an input or the builder has changed
	Damaged Source = "damaged" // built, since the file was cut short or altered
	Foreign Source = "foreign" // built, since the file is not a bake of this format
)

// Built reports whether the stage was worked out in this run.
func (s Source) Built() bool { return s != Read && s != Cached }

// Built returns the stages that were worked out in this run.
func (r *Report) Built() (built []Stage) {
	for _, s := range r.Stages {
		if s.Source.Built() {
			built = append(built, s.Stage)
		}
	}
	return built
}

func (r *Report) add(stage Stage, source Source, began time.Time, counts []Count) {
	seconds := float64(time.Since(began).Milliseconds()) / 1000
	r.Stages = append(r.Stages, StageReport{stage, source, seconds, counts})
}

func sceneCounts(s *scene.Scene) []Count {
	triangles := 0
	for i := range s.Meshes {
		triangles += s.Meshes[i].Triangles()
	}
	return []Count{{"triangles", triangles}, {"meshes", len(s.Meshes)}, {"lights", len(s.Lights)}, {"markers", len(s.Markers)}}
}

func meshCounts(m *navmesh.Mesh) []Count {
	return []Count{{"polygons", m.Polys()}, {"floors", len(m.Components())}}
}

func pointCounts(s *spawnpoint.Set) []Count {
	return []Count{{"points", len(s.Points)}, {"rejected", len(s.Rejected)}}
}

func lightCounts(b *lighting.Baked) []Count {
	return []Count{{"probes", len(b.Probes)}, {"texels", b.Map.Width * b.Map.Height}}
}
