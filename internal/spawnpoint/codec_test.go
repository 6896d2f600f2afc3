package spawnpoint

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/spawn"
)

func TestDecodeGivesBackTheSetAndRefusesDamage(t *testing.T) {
	in := input(t, yard, shape.Box(-6, -6, 6, 6, 0, 5))
	set := bake(t, in, `{"spacing": 8}`)
	data := set.Encode()
	if back, err := Decode(data, in.Mesh); err != nil || !reflect.DeepEqual(back, set) {
		t.Fatalf("got %v, %v; want %v", back, err, set)
	}
	for size := range data {
		if _, err := Decode(data[:size], in.Mesh); err == nil {
			t.Fatalf("%d of %d bytes were accepted", size, len(data))
		}
	}
	for name, damage := range map[string]func(*Set){
		"polygon":  func(s *Set) { s.Points[0].Poly = int32(in.Mesh.Polys()) },
		"position": func(s *Set) { s.Points[0].Pos.X = 1e6 },
		"ground":   func(s *Set) { s.Points[0].Ground = float32(math.NaN()) },
		"reason":   func(s *Set) { s.Rejected[0].Why = 99 },
		"spacing":  func(s *Set) { s.Spacing = 0 },
	} {
		damaged, _ := Decode(data, in.Mesh)
		damage(damaged)
		if _, err := Decode(damaged.Encode(), in.Mesh); err == nil {
			t.Errorf("a damaged %s was accepted", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	in := input(f, shape.Floor(0, 0, 5, 5, 0), shape.Floor(0, 0, 2, 2, 3))
	f.Add(bake(f, in, `{}`).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if set, err := Decode(data, in.Mesh); err == nil && !bytes.Equal(set.Encode(), data) {
			t.Error("what was accepted does not encode as it came")
		}
	})
}

func TestJSONIsInTheLevelsOwnCoordinates(t *testing.T) {
	set := Set{
		Points:   []Point{{Point: navmesh.Point{Pos: geom.Vec3{X: 1.1, Y: -0.0001, Z: 3}}}, {}},
		Rejected: []Rejection{{geom.Vec3{Y: 5}, spawn.Unreachable}},
	}
	var text strings.Builder
	if err := set.WriteJSON(&text, r3.Vec{X: 5e6, Z: -10}); err != nil {
		t.Fatal(err)
	}
	var compact bytes.Buffer
	want := `{"version":1,"points":[[5000001.1,0,-7],[5000000,0,-10]],"rejected":[{"at":[5000000,5,-10],"why":"unreachable"}]}`
	if err := json.Compact(&compact, []byte(text.String())); err != nil || compact.String() != want {
		t.Errorf("got %s, %v; want %s", &text, err, want)
	}
}
