package server

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
)

var van = command{Do: protocol.DoClose, Name: "van", Area: orb.Polygon{{{8.3, -9}, {13.1, -8}, {12.7, 16}, {7.9, 16}}}, Heights: &[2]float64{-1, 1}}

func TestAnObstacleLeavesTheFilesTheCacheAndTheLightAlone(t *testing.T) {
	var stages []string
	y := newYard(t, Options{
		NoWatch: true, Record: filepath.Join(t.TempDir(), "run.rec"),
		Progress: func(stage string, _, _ int) { stages = append(stages, stage) },
	})
	s, first := joinStage(t, y.Server), y.latest.Load()
	cached, err := os.ReadFile(first.level.Report.File)
	y.must(err)
	s.Place(protocol.PlayerPose{Key: 1})
	s.step(5)
	y.write("npcs.json", npcs(2))
	y.write("yard.obj", "v")
	if y.Reload(t.Context()) == nil {
		t.Fatal("the mistake passed")
	}

	stages = nil
	across := command{Do: protocol.DoRoute, At: &r3.Vec{}, To: &r3.Vec{X: 18}}
	s.do(van)
	if round := s.do(across).Length; round < 25 {
		t.Errorf("the way round is %v m", round)
	}
	s.View(func(r *protocol.Replica) {
		w := r.World()
		if !scaled(1)(r) || !noticed("reload", "error", "yard.obj")(r) || len(w.Events) > 0 {
			t.Errorf("the notices are %+v, in %+v", r.Notices(), w)
		}
		for _, a := range []protocol.Asset{w.Level, w.Bake, w.Configs[0].Asset, first.description.Bake} {
			if data, _ := y.latest.Load().asset(a.Hash); protocol.AssetOf(data) != a {
				t.Errorf("%+v is not served", a)
			}
		}
	})
	cut := y.latest.Load().level
	if now, _ := os.ReadFile(first.level.Report.File); !bytes.Equal(now, cached) || cut.Light == nil || cut.Light != first.level.Light || stages != nil {
		t.Errorf("the cache or the light has changed, after baking %v", stages)
	}
	s.do(command{Do: protocol.DoOpen, Name: "van"})
	if straight := s.do(across).Length; straight > 18.01 {
		t.Errorf("once it is lifted the way is %v m", straight)
	}
	s.step(20)
	y.checkReplay()
}

func TestAnEditThatAnObstacleSpoiltIsReadOnceThatIsLifted(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn, host := y.join(memnet.Link{}), joinStage(t, y.Server)
		host.Send(van)
		y.await(conn, "the closure", func(r *protocol.Replica) bool { return len(r.Closed()) == 1 })
		y.write("yard.obj", floor(-20, 5))
		y.await(conn, "the mistake", noticed("reload", "error", "covers no floor"))
		host.Send(command{Do: protocol.DoOpen, Name: "van"})
		y.await(conn, "the new level", func(r *protocol.Replica) bool { return calm(r) && r.World().Bounds[1].X < 5 })
	})
}

func TestAnObstacleNeverBringsInAChangedTable(t *testing.T) {
	y := newYard(t, Options{NoWatch: true})
	const lectures = "faculty,building,start,end,seats\nlaw,hall,12:10,13:00,5\n"
	y.write("lectures.csv", lectures)
	y.must(y.try(t.Context(), []byte(`{"places": {"hall": {"kind": "door", "at": [-5, 0, 5]}, "stop": {"kind": "stop", "at": [-15, 0, 5]}},
		"populations": {"students": {"kind": "timetable", "lectures": "lectures.csv", "count": 5}}}`)))
	s := joinStage(t, y.Server)
	s.do(van)
	y.write("lectures.csv", strings.Replace(lectures, ",5", ",6", 1))
	s.refused(command{Do: protocol.DoOpen, Name: "van"}, protocol.RefusedInvalid)
	y.must(y.Reload(t.Context()))
	s.do(command{Do: protocol.DoOpen, Name: "van"})
}
