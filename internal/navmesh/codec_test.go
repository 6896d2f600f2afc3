package navmesh_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/rng"
)

func TestAMeshSurvivesEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := meshtest.Bake(t, meshtest.Yard(t)...)
		data := m.Encode()
		back, err := navmesh.Decode(data)
		if err != nil || !bytes.Equal(back.Encode(), data) {
			t.Fatalf("decoding gave another mesh: %v", err)
		}
		r := rng.New(rapid.Uint64().Draw(t, "seed"))
		from, to := anywhere(m, &r), anywhere(m, &r)
		if a, b := m.MoveAlong(from, to.Pos.Flat()), back.MoveAlong(from, to.Pos.Flat()); a != b {
			t.Fatalf("a move ends at %v, and on the decoded mesh at %v", a, b)
		}
		if _, err := navmesh.Decode(data[:r.IntN(len(data))]); err == nil {
			t.Fatal("a truncated mesh was accepted")
		}
		for range 30 { // damage may pass, but must not panic
			damaged := bytes.Clone(data)
			damaged[r.IntN(len(data))] ^= 1 << r.IntN(8)
			_, _ = navmesh.Decode(damaged)
		}
	})
}
