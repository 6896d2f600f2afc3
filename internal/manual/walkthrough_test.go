package manual

import (
	"bytes"
	"encoding/json"
	"image/png"
	"log/slog"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/server"
)

const (
	gamePage   = "docs/walkthrough-game.md"
	probesPage = "docs/walkthrough-probes.md"
	studyPage  = "docs/walkthrough-study.md"

	sampleLevel = "examples/courtyard.glb"
)

var walkThroughs = []string{gamePage, probesPage, studyPage}

func (r *reader) wantPicture(name string) {
	r.Helper()
	if _, err := png.Decode(bytes.NewReader(r.read(name))); err != nil {
		r.Errorf("%s: %v", name, err)
	}
}

func (r *reader) wantText(name string, parts ...string) {
	r.Helper()
	text := string(r.read(name))
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("%s lacks %q", name, part)
		}
	}
}

func (r *reader) decode(name string, into any) {
	r.Helper()
	if err := json.Unmarshal(r.read(name), into); err != nil {
		r.Fatalf("%s: %v", name, err)
	}
}

func TestTheGameWalkThrough(t *testing.T) {
	r := follow(t, gamePage, sampleLevel, "assets/characters/senior.glb")
	r.wantPicture("seen.png")

	crowd, err := server.New(t.Context(), server.Options{
		World: filepath.Join(r.dir, "my-world"), Light: "draft", NoWatch: true, Logger: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		t.Fatal(err)
	}
	defer crowd.Close()
	host, err := crowd.Host(server.HostOptions{})
	if err == nil {
		err = host.Place(protocol.PlayerPose{Key: 1, At: r3.Vec{Z: 9}})
	}
	if err != nil {
		t.Fatal(err)
	}
	hailed := false
	for range 90 * 20 {
		crowd.Step()
		hailed = hailed || slices.ContainsFunc(host.Events(), func(e protocol.Event) bool { return e.Text == "Who goes there?" })
	}
	watchmen, sitting := 0, 0
	host.View(func(replica *protocol.Replica) {
		for _, p := range replica.Latest(nil) {
			if p.Config.Name == "watchman" {
				watchmen++
			} else if p.Clip == "sit" {
				sitting++
			}
		}
	})
	if !hailed || watchmen < 1 || watchmen > 3 || sitting == 0 {
		t.Errorf("after 90 s at the start: hailed %v, %d watchmen, %d people on the benches", hailed, watchmen, sitting)
	}
}

func TestTheProbesWalkThrough(t *testing.T) {
	r := follow(t, probesPage, sampleLevel)
	r.wantPicture("my-level/baked/bake.png")
	var three struct{ Probes []struct{ At, SH []float64 } }
	var unity struct {
		Probes []struct{ Position struct{ X float64 } }
	}
	r.decode("probes/three/probes.json", &three)
	r.decode("probes/unity/throng.json", &unity)
	r.wantText("probes/unity/Editor/ThrongImporter.cs", "Tools/Throng/Import Bake", "LightProbeGroup")
	godot := bytes.Count(r.read("probes/godot/throng.tscn"), []byte(`type="LightmapProbe"`))
	if len(unity.Probes) != len(three.Probes) || godot != len(three.Probes) {
		t.Fatalf("three.js has %d probes, Unity %d and Godot %d", len(three.Probes), len(unity.Probes), godot)
	}
	indoors, outdoors := 0, 0
	for i, p := range three.Probes {
		x, y, z, red, blue := p.At[0], p.At[1], p.At[2], p.SH[0], p.SH[2]
		switch {
		case y > 2.5 || unity.Probes[i].Position.X != -x:
			t.Errorf("the probe at %v is on a roof, or not mirrored for Unity", p.At)
		case math.Abs(x+10) < 3.5 && math.Abs(z+8) < 2.5 && red > 2*blue:
			indoors++
		case z > 5 && blue > red:
			outdoors++
		}
	}
	if indoors < 7*3*5 || outdoors < 20 {
		t.Errorf("%d probes in the room are red, and %d in the yard are blue", indoors, outdoors)
	}
}

func TestTheStudyWalkThrough(t *testing.T) {
	r := follow(t, studyPage)
	r.wantText("my-study/survey/places.csv", "Physics", "Main Gate", "Middle Crossing")
	r.wantText("my-study/results/report.html", "Trips", "Routes", "Usage", "Per student", "Doors and stops", "Desire lines")
	r.wantText("my-study/results/report-files/routes-closed.geojson", "LineString")
}
