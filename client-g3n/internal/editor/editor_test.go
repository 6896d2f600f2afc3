package editor

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/input"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/spawn"
)

func TestLayersShowAndHide(t *testing.T) {
	d := sit(t, courtFiles(t), nil)
	roof, well := rejectedFor(spawn.Unreachable), rejectedFor(spawn.Excluded)
	state := func() [4]bool {
		return [...]bool{len(d.frame.Sketch.Kept) > 0, d.shown(kept) > 0, d.shown(roof) > 0, d.shown(well) > 0}
	}
	for i, c := range []struct {
		do   func()
		want [4]bool
	}{
		{func() {}, [...]bool{true, true, true, true}},
		{func() { d.tap('1') }, [...]bool{false, true, true, true}},
		{func() { d.clickOn("unreachable") }, [...]bool{false, true, false, true}},
		{func() { d.tap('2', '3') }, [4]bool{}},
		{func() { d.clickOn("unreachable"); d.clickOn("Navmesh") }, [...]bool{true, false, true, true}},
	} {
		if c.do(); state() != c.want {
			t.Errorf("after step %d the navmesh, points, roof and well show as %v, not %v", i, state(), c.want)
		}
	}
}

func TestAClickExplainsThePointThatIsSeen(t *testing.T) {
	d := sit(t, courtFiles(t), nil)
	explained := func(x, y, z float64) string {
		if d.clickIn(x, y, z); d.chosen == nil {
			return "nothing"
		}
		title, text := d.survey.explain(*d.chosen)
		return title + "\n" + text
	}
	for _, c := range []struct {
		x, y, z float64
		want    string
	}{
		{997, 0, 3, "Spawn point\nOn the 2 m grid. It stands for 4.0 m² of ground.\nAt [997, 0, 3]"},
		{1005, 3, -5, "Rejected: unreachable\nNo way to the start (start).\nAt [1005, 3, -5]"},
		{991, 0, 9, "Rejected: excluded\nRuled out (bounds, exclude).\nAt [991, 0, 9]"},
		{998, 0, 4, "nothing"},
	} {
		if got := explained(c.x, c.y, c.z); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	d.tap('3')
	if got := explained(1005, 0, -11); got != "nothing" {
		t.Errorf("a click through the block found %q", got)
	}
	d.tap('6')
	if got := explained(1005, 0, -11); !strings.HasSuffix(got, "[1005, 0, -11]") {
		t.Errorf("with points showing through walls, it found %q", got)
	}
}

func TestRebakeThenSave(t *testing.T) {
	folder := courtFiles(t)
	d := sit(t, folder, nil)
	conn, eye := d.game.Conn(), d.frame.Camera.Eye
	d.set("spacing", "1e0")
	d.tap('G')
	d.clickIn(1006, 3, -6)
	d.tap('R')
	d.until("the rebake", d.spacing(1))
	if start := d.survey.World(d.survey.Start.Pos); start != [3]float64{1006, 3, -6} || d.survey.counts[kept] != 64 {
		t.Errorf("the start is at %v, with %d points; want the roof's 8 × 8", start, d.survey.counts[kept])
	}
	if contents(t, folder, "world.json") != courtWorld || d.frame.Camera.Eye != eye || !d.layers.on[navmeshLayer] {
		t.Error("the rebake wrote the file, or what was typed worked as keys")
	}

	mine := strings.Replace(courtWorld, `"max": 3}},`, `"max": 4}}, // typed meanwhile`, 1)
	write(t, filepath.Join(folder, "world.json"), mine)
	d.controlS()
	d.hears("Saved")
	want := strings.NewReplacer("[995, 0, 5]", "[1006, 3, -6]", `"spacing": 2`, `"spacing": 1`).Replace(mine)
	if got := contents(t, folder, "world.json"); got != want {
		t.Errorf("saved:\n%s\nwant:\n%s", got, want)
	}

	write(t, filepath.Join(folder, "world.json"), strings.Replace(want, `"spacing": 1`, `"spacing": 3`, 1))
	d.until("a later edit of the file to show", d.spacing(3))
	d.until("the form to follow it", func() bool { return d.form.field(path("spawn_points", "spacing")).saved == "3" })
	if unsaved := d.Close(); unsaved != nil || d.game.Conn() != conn {
		t.Errorf("%s is left unsaved, or the connection broke", unsaved)
	}
}

func TestMistakesAreShownAndNeverSaved(t *testing.T) {
	folder := courtFiles(t)
	d := sit(t, folder, nil)
	level := d.level
	d.set("spacing", "-1")
	if d.clickOn("Rebake"); d.entry == nil || d.bench.busy() || !strings.Contains(d.said(), "from 0 to 100") {
		t.Errorf("a spacing of -1 got past the form, which says %q", d.said())
	}
	d.tap(input.Escape, 'G')
	d.clickAt(640, 5)
	d.hears("Nobody can stand there")
	d.tap(input.Escape)
	d.set("start", "0 50 0")
	d.controlS()
	d.hears("Not saved:\nthe start is not on a floor")
	if contents(t, folder, "world.json") != courtWorld || d.level != level {
		t.Error("the mistake reached the file or the running world")
	}
	if got := string(d.Close()); got != `{"start":[0,50,0]}` {
		t.Errorf("what is left unsaved is %s", got)
	}
}

func TestRevertAndClear(t *testing.T) {
	folder := courtFiles(t)
	d := sit(t, folder, nil)
	d.set("spacing", "4")
	d.clickOn("Rebake")
	d.until("the rebake", d.spacing(4))
	d.clickOn("Revert")
	d.until("the file's own spacing", d.spacing(2))
	d.set("start", "")
	d.set("bounds.area", "")
	d.clickOn("Save")
	d.hears("Saved")
	if got := contents(t, folder, "world.json"); strings.Contains(got, `"start"`) || strings.Contains(got, "bounds") || !strings.Contains(got, "// Wide") {
		t.Errorf("saved:\n%s", got)
	}
}

func TestEntriesAreAddedAndRemoved(t *testing.T) {
	folder := courtFiles(t)
	d := sit(t, folder, nil)
	d.set("exclude", "well")
	d.hears("already")
	d.tap(input.Escape)
	d.set("exclude", "pond")
	d.set("exclude.pond.area", "POLYGON((994 -4, 996 -4, 996 -2, 994 -2, 994 -4))")
	d.set("exclude.well.heights", "1 2")
	d.clickOn("exclude.well")
	d.controlS()
	d.hears("Saved")
	d.until("the pond alone to be ruled out", func() bool { return d.survey.counts[rejectedFor(spawn.Excluded)] == 1 })
	if got := contents(t, folder, "world.json"); strings.Contains(got, "well") || !strings.Contains(got, `"pond"`) {
		t.Errorf("saved:\n%s", got)
	}
	d.set("exclude", "whim")
	d.set("exclude.whim.heights", "1 2")
	d.clickOn("exclude.whim")
	if d.form.field(path("spawn_points", "exclude", "whim")) != nil || d.Close() != nil {
		t.Error("an entry that was never saved did not go without trace")
	}
}

func TestLeavingDuringASaveStillSaves(t *testing.T) {
	folder := courtFiles(t)
	d := sit(t, folder, func(o *Options) { o.Host = stalled{o.Host} })
	d.set("spacing", "3")
	d.controlS()
	d.clickOn("Cancel")
	if d.hears("Not saved: cancelled"); contents(t, folder, "world.json") != courtWorld {
		t.Error("a cancelled save was written")
	}
	d.controlS()
	if unsaved := d.Close(); unsaved != nil || !strings.Contains(contents(t, folder, "world.json"), `"spacing": 3`) {
		t.Errorf("%s is left unsaved", unsaved)
	}
}

// stalled is a host whose bakes never end.
type stalled struct{ Host }

func (stalled) Try(ctx context.Context, _ []byte) error {
	<-ctx.Done()
	return ctx.Err()
}

func (stalled) Baking() (string, float32) { return "light", 0.25 }

func TestFramesGoOnDuringABakeThatCanBeCancelled(t *testing.T) {
	d := sit(t, courtFiles(t), func(o *Options) { o.Host = stalled{o.Host} })
	d.tap('R')
	d.set("spacing", "3")
	if text, share := d.bench.progress(); text != "Baking the light, 25%" || share != 0.25 || !d.bench.busy() {
		t.Errorf("the progress is %q, %g", text, share)
	}
	d.clickOn("Cancel")
	d.hears("cancelled")
	if d.tap('R'); d.Close() == nil {
		t.Error("what was typed during the bake was lost")
	}
}

func TestABareLevelIsSavedAsANewWorld(t *testing.T) {
	folder := courtFiles(t)
	t.Chdir(folder)
	d := sit(t, "court.obj", nil)
	d.hears("A bare level has no world file")
	d.set("spacing", "3")
	d.clickOn("Light")
	for range 2 {
		d.clickOn("quality") // from default, past high
	}
	d.controlS()
	d.enter(".")
	d.hears("init overwrites nothing")
	d.controlS()
	d.clickOn("Save")
	d.hears("client-g3n my-court")
	w, err := world.Load("my-court", world.Options{})
	if err != nil || w.SpawnPoints.Spacing != 3 || w.Light.Quality != "off" || contents(t, w.Level.String()) != court {
		t.Fatalf("the new world is %+v, %v", w, err)
	}
	if contents(t, "world.json") != courtWorld || d.Close() != nil {
		t.Error("the folder's own world was changed, or the saved changes count as lost")
	}
}

func TestABundledWorldIsSavedAsACopy(t *testing.T) {
	town, err := world.Load("town", world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if f := (form{world: town}); !strings.Contains(f.destination(), "Save makes a copy") {
		t.Errorf("the panel says %q", f.destination())
	}
	folder := filepath.Join(t.TempDir(), "mine")
	if err := writeWorld(town, folder, changes{path("light", "sun", "azimuth"): "90"}); err != nil {
		t.Fatal(err)
	}
	w, err := world.Load(folder, world.Options{})
	if _, missing := os.Stat(filepath.Join(folder, "town.glb")); err != nil || missing != nil {
		t.Fatal(err, missing)
	}
	if sun := w.Light.Sun; sun.Azimuth != 90 || sun.Elevation != town.Light.Sun.Elevation {
		t.Errorf("the copy's sun is %+v", sun)
	}
}

func TestSomeoneElsesServerIsOnlyLookedAt(t *testing.T) {
	d := sit(t, courtFiles(t), func(o *Options) { o.Host = nil })
	d.tap('R', 'G', input.Escape)
	d.controlS()
	if d.clickIn(997, 0, 3); d.chosen == nil || d.said() != remoteNote {
		t.Errorf("the click chose %v, and the panel says %q", d.chosen, d.said())
	}
}

func TestAForcedQualityCannotBeChanged(t *testing.T) {
	d := sit(t, courtFiles(t), func(o *Options) { o.Light = "off" })
	d.clickOn("Light")
	if d.clickOn("quality"); len(d.form.changes) > 0 || !strings.Contains(d.said(), "--light off") {
		t.Errorf("the changes are %v, and the panel says %q", d.form.changes, d.said())
	}
}

func TestTheOverviewHoldsTheAreasWhileTheyAreShown(t *testing.T) {
	d := sit(t, courtFiles(t), nil)
	d.tap('5', 'O')
	d.step()
	camera := d.frame.Camera
	if len(d.level.World.Areas) == 0 {
		t.Fatal("the court has no areas")
	}
	for _, area := range d.level.World.Areas {
		for _, corner := range cornersOf(area, camera.Pose, 0) {
			if x, y, ahead := camera.Project(corner); !ahead || x < legendWidth || x > 1280-settingsWidth || y < 0 || y > 720 {
				t.Fatalf("a corner of the %s area is at %.0f, %.0f on the screen", area.Use, x, y)
			}
		}
	}
}
