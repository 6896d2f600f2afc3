package study

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/lighting"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/world"
)

// inputsOf hashes all that decides what happens in a run, but for the program and the seed. It takes
// the settings and tables as they were understood, so comments, layout and the other variants do not count.
func inputsOf(w *world.World, level *bake.Level, limit float64) string {
	s := w.Settings
	s.Schema, s.Seed, s.Variants, s.Light, s.Scene.File = "", 0, nil, lighting.Settings{}, ""
	h := sha256.New()
	inputs := []any{s, population.Tables(w.Populations), w.Skipped, level.Scene.Hash(), level.Scene.GeometryHash(), limit}
	if err := json.NewEncoder(h).Encode(inputs); err != nil {
		panic("study: an input cannot be hashed: " + err.Error())
	}
	return "sha256:" + hex.EncodeToString(h.Sum(nil))
}
