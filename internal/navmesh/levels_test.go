package navmesh_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/navmesh/meshtest"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/scene"
)

// The answers are Recast's and Detour's, kept where perturbed bakes agreed.
func TestRoutesAndAreasAgreeWithRecast(t *testing.T) {
	for _, c := range []struct {
		name  string
		start r3.Vec
		area  float64
	}{{"nav_test", r3.Vec{X: 18.433, Y: -2.368, Z: -7.348}, 1885}, {"undulating", r3.Vec{X: 5008.943, Y: -2.382, Z: 5090.457}, 9141}} {
		level, m := meshtest.Real(t, c.name+".obj")
		at := func(p r3.Vec) navmesh.Point {
			local := geom.Local(p, level.Origin)
			return meshtest.At(t, m, local.X, local.Y, local.Z)
		}
		area := float64(m.Components()[m.Component(at(c.start))].Area)
		if math.Abs(area/c.area-1) > 0.07 {
			t.Errorf("%s: %.0f m² are reached, want %.0f", c.name, area, c.area)
		}
		rows, s, off, worst := numbers(t, realdata.Path(t, "routes/"+c.name+".csv")), navmesh.NewSearcher(m), 0, 0.0
		for i, row := range rows {
			_, length, ok := s.Route(at(r3.Vec{X: row[0], Y: row[1], Z: row[2]}), at(r3.Vec{X: row[3], Y: row[4], Z: row[5]}), nil)
			if ok != (row[6] == 1) || ok && float64(length) > 1.08*row[7] {
				t.Errorf("%s, row %d: %v and %.2f m, want %v", c.name, i+1, ok, length, row[6:])
			} else if miss := math.Abs(float64(length)/row[7] - 1); ok {
				if worst = max(worst, miss); miss > 0.03 {
					off++
				}
			}
		}
		t.Logf("%s: %d polygons, %.0f m², the worst length is off by %.1f%%", c.name, m.Polys(), area, 100*worst)
		if len(rows) == 0 || off > len(rows)/50 {
			t.Errorf("%s: %d of %d lengths are off by over 3%%", c.name, off, len(rows))
		}
	}
}

func numbers(t *testing.T, path string) (rows [][8]float64) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		var row [8]float64
		for i := range row {
			row[i], _ = strconv.ParseFloat(record[i], 64) // a length is blank where there is no way
		}
		rows = append(rows, row)
	}
	return rows
}

func TestRoutesOnRealLevelsCanBeWalkedOnTheGround(t *testing.T) {
	for _, name := range meshtest.RealLevels {
		t.Run(name, func(t *testing.T) {
			level, m := meshtest.Real(t, name)
			s, r, solids, astray := navmesh.NewSearcher(m), rng.New(1), scene.NewBVH(level, scene.Solid), 0
			const routes = 1500
			for range routes {
				from := anywhere(m, &r)
				to, _ := m.RandomNear(from, 100, &r)
				s.Berth = 0.25 * float32(r.IntN(2))
				corners, _, ok := s.Route(from, to, nil)
				if !ok {
					t.Fatalf("no route from %v to %v", from, to)
				}
				checkWalkable(t, m, corners)
				if _, hit := solids.Cast(to.Pos.Add(geom.Vec3{Y: 0.15}), geom.Vec3{Y: -1}, 0.3); !hit {
					astray++
				}
			}
			t.Logf("%d polygons; %d of %d points are over 15 cm from the ground", m.Polys(), astray, routes)
			if astray > routes/50 {
				t.Fail()
			}
		})
	}
}
