package doors

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestWhatANameSays(t *testing.T) {
	for name, want := range map[string]string{
		"Door_306.001": "306 true", "door (3)": " true", "Library door-nowalk": "Library true", "MainDoor": "Main true", "frontdoor": "front true",
		"DOORS": " true", "Outdoor_floor": "Outdoor floor false", "INDOOR": "INDOOR false", "indoor door": "indoor true", "wall": "wall false",
	} {
		if building, isDoor := buildingOf(name); fmt.Sprint(building, " ", isDoor) != want {
			t.Errorf("%s: got %q, %v", name, building, isDoor)
		}
	}
}

func withTable(text string) scene.Settings {
	return scene.Settings{Doors: config.File{Name: "d.csv", Ref: files.Bundled(&fstest.MapFS{"d.csv": {Data: []byte(text)}}, "d.csv")}}
}

func TestDoorsOfAModel(t *testing.T) {
	named := func(name string, x float32) scene.Mesh {
		m := shape.Box(x, 0, x+1, 0.1, 2, 4)
		m.Name = name
		return m
	}
	s := shape.Scene(shape.Floor(-50, -50, 50, 50, 2), shape.Floor(60, 0, 61, 1, -3),
		named("door_7", 0), named("door handle", 0.5), named("door_7", 10), named("door_9", 30))
	if err := Add(&scene.Source{}, s, withTable("kind;building;x;z\ndoor;9;30,5;1\nstop;;-20;5\n")); err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, m := range s.Markers {
		got += fmt.Sprintf("%s %v %v %.2f\n", m.Name, m.Extras["kind"], m.Extras["tags"], m.At)
	}
	const want = "9 door 1 door [9] {30.50 2.00 1.00}\nstop 1 stop [] {-20.00 2.00 5.00}\n" +
		"door_7 door [7] {0.75 2.00 0.05}\ndoor_7 2 door [7] {10.50 2.00 0.05}\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("kind,name,building,x,y,z\ndoor,a,1,0,0,0\n,a,,1,2,3\n,a 2,,1,2,3\n")
	f.Fuzz(func(t *testing.T, text string) {
		rows, _ := Read(&scene.Source{}, withTable(text), nil)
		seen := map[string]bool{"": true}
		for _, row := range rows {
			if seen[row.Name] {
				t.Fatalf("the name %q is blank or repeated", row.Name)
			}
			seen[row.Name] = true
		}
	})
}
