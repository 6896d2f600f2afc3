package study

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

// fullWorld uses most of the actions and every kind of population, on a small plan.
const fullWorld = "testdata/full"

// slips are what is put in a value's place. The first removes it.
var slips = []any{nil, "", "unknown", 0, []any{}, map[string]any{}}

// slipped returns a value with its n-th part, counted depth first, replaced. What is left of n comes back too.
func slipped(value any, n int, with any) (any, int) {
	if n--; n == -1 {
		return with, n
	}
	switch parts := value.(type) {
	case map[string]any:
		parts = maps.Clone(parts)
		for _, key := range slices.Sorted(maps.Keys(parts)) {
			parts[key], n = slipped(parts[key], n, with)
		}
		return parts, n
	case []any:
		parts = slices.Clone(parts)
		for i := range parts {
			parts[i], n = slipped(parts[i], n, with)
		}
		return slices.DeleteFunc(parts, func(part any) bool { return part == nil }), n
	}
	return value, n
}

// slipper lays slips over the full world.
type slipper struct {
	tree  any
	parts int
	level *bake.Level
}

func newSlipper(t testing.TB) *slipper {
	s := &slipper{}
	data, err := os.ReadFile(fullWorld + "/world.json")
	if err == nil {
		err = json.Unmarshal(data, &s.tree)
	}
	if err != nil {
		t.Fatal(err)
	}
	_, left := slipped(s.tree, -1, nil)
	s.parts = -1 - left
	if err := s.try(t, s.tree); err != nil {
		t.Fatal(err)
	}
	return s
}

// try checks a patch as throng check does, which goes on to the level after a mistake, and runs it if it has none.
func (s *slipper) try(t testing.TB, tree any) error {
	patch, _ := json.Marshal(tree)
	w, problems := world.Inspect(fullWorld, world.Options{Patch: patch})
	if w == nil || w.Scene.File == "" {
		return problems.Err()
	}
	level, err := bake.Open(t.Context(), w, bake.Options{Until: bake.SpawnPoints, NoCache: true, Workers: 1, Previous: s.level})
	if err != nil {
		return err
	}
	if s.level == nil {
		s.level = level
	}
	if err := append(problems, sim.Check(w, level)...).Err(); err != nil {
		return err
	}
	if _, err := Run(t.Context(), w, level, Options{For: 3, Workers: 1}); err != nil {
		t.Errorf("%s passes the check, and then: %v", patch, err)
	}
	return nil
}

// FuzzSlips makes two slips in a world. It must then be refused or run, and never panic.
func FuzzSlips(f *testing.F) {
	s := newSlipper(f)
	f.Add(uint16(1), uint8(0), uint16(100), uint8(1))
	f.Fuzz(func(t *testing.T, first uint16, how uint8, second uint16, then uint8) {
		tree, _ := slipped(s.tree, int(first)%s.parts, slips[int(how)%len(slips)])
		tree, _ = slipped(tree, int(second)%s.parts, slips[int(then)%len(slips)])
		_ = s.try(t, tree)
	})
}

func TestCompanionsWhoNeedPlacesAndHaveNoneAreRefused(t *testing.T) {
	s := newSlipper(t)
	for _, name := range []string{"apart", "beside"} {
		err := s.try(t, map[string]any{"populations": map[string]any{name: map[string]any{"in": nil}}})
		if err == nil || !strings.Contains(err.Error(), "people need places") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
