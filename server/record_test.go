package server

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/internal/recording"
	"github.com/throng-crowd/throng/internal/rng"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

func replay(t *testing.T, name string) (*recording.Result, error) {
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	return recording.Replay(t.Context(), file, 3)
}

// checkReplay closes the server, and holds its recording to the hash that it logged.
func (y *yard) checkReplay() *recording.Result {
	y.t.Helper()
	y.Close()
	r, err := replay(y.t, y.options.Record)
	y.must(err)
	if want := fmt.Sprintf("ticks=%d hash=%v", y.gauges.tick.Load(), r.Hash); !r.Complete || r.Checked != r.Ticks || !strings.Contains(y.logged.String(), want) {
		y.t.Fatalf("got %+v from:\n%s", r, &y.logged)
	}
	return r
}

func TestAReplayNeedsOnlyTheRecording(t *testing.T) {
	o := Options{NoWatch: true, Workers: 1, Seed: new(uint64(1 << 60)), At: "10:55", Record: filepath.Join(t.TempDir(), "run.rec")}
	inMemory(t, o, func(t *testing.T, y *yard) {
		var visitors sync.WaitGroup
		for i := range uint64(3) {
			visitors.Go(func() {
				random := rng.New(i)
				for range 6 {
					if err := visit(y, &random); err != nil {
						t.Error(err)
					}
				}
			})
		}
		dropped, _, _ := y.walker("")
		dropped.link.Close()
		for _, edit := range []func(){
			func() { y.write("npcs.json", `{"a": {"speed": 2}, "z": {"model": "child"}}`) },
			func() { y.write("yard.obj", floor(-20, 30)) },
			func() { y.must(y.try(t.Context(), []byte(`{"movement": {"model": "social-force"}}`))) },
			func() { // two reloads within a tick, which end at the level that they began with
				y.write("yard.obj", floor(-10, 30))
				y.must(y.Reload(t.Context()))
				y.write("yard.obj", floor(-20, 30))
			},
			func() { y.SetPaused(true) },
			func() { y.SetPaused(false) },
		} {
			edit()
			y.must(y.Reload(t.Context()))
			time.Sleep(510 * time.Millisecond)
		}
		y.write("npcs.json", "{")
		if y.Reload(t.Context()) == nil {
			t.Fatal("the mistake passed")
		}
		y.walker(dropped.Welcome().Resume)
		visitors.Wait()

		r := y.checkReplay()
		if r.Reloads != 6 || len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "npcs.json") {
			t.Errorf("got %+v", r)
		}
		y.must(os.RemoveAll(y.folder))
		y.checkReplay()
	})
}

func TestAHostsPosesAndCommandsAreReplayed(t *testing.T) {
	inMemory(t, Options{NoWatch: true, HostToken: "master", Record: filepath.Join(t.TempDir(), "run.rec")}, func(t *testing.T, y *yard) {
		host, err := y.dialFrail(client.Options{Role: protocol.RoleHost, Token: "master"})
		y.must(err)
		y.must(host.Place(protocol.PlayerPose{Key: 7, At: r3.Vec{X: 5}}))
		do := func(c protocol.Command) uint32 {
			r, err := host.Do(t.Context(), c)
			if err != nil || r.Refused != "" {
				t.Fatalf("%+v gives %+v, %v", c, r, err)
			}
			time.Sleep(time.Second)
			return r.ID
		}
		id := do(protocol.Command{Do: protocol.DoSpawn, Name: "walker", At: &r3.Vec{X: -3}})
		do(protocol.Command{Do: protocol.DoGoTo, ID: id, At: &r3.Vec{X: -15, Z: 9}, Speed: 2.5})
		do(protocol.Command{Do: protocol.DoClose, Name: "van", Area: orb.Polygon{{{-9, -9}, {-7, -9}, {-7, 9}, {-9, 9}}}})
		y.SetPaused(true)
		do(protocol.Command{Do: protocol.DoRoute, At: &r3.Vec{}, To: &r3.Vec{X: 9}})
		do(protocol.Command{Do: protocol.DoRelease, ID: id})
		y.SetPaused(false)
		host.Close()
		time.Sleep(time.Second)
		y.checkReplay()
	})
}

func TestAGamesOwnFunctionsAreReplayedWithoutTheGame(t *testing.T) {
	random := rng.New(1) // the game's own state, of which a replay knows nothing
	fetch := func(n NPC) Outcome {
		spot := *court(40*random.Float64(), 20*n.Random())
		switch random.IntN(8) {
		case 0:
			n.Stand()
			n.Face(spot)
		case 1:
			n.Wake()
		case 2:
			n.Say("Here")
			n.SetVar("trips", float64(random.IntN(2)))
			return Done
		default:
			return n.WalkTo(spot, 3*random.Float64())
		}
		return Running
	}
	y := newYard(t, Options{
		World: writeErrand(t, `"count": 600`, `"count": 40`, `"lost":  {"do": "idle"}`, `"lost": {"do": "wander"}`), NoWatch: true,
		Record:  filepath.Join(t.TempDir(), "run.rec"),
		Actions: map[string]Action{"fetch": fetch}, Conditions: map[string]Condition{"dusk": func(NPC) bool { return random.IntN(3) == 0 }},
	})
	states := map[string]bool{}
	y.witness = func(f *sim.Frame) {
		for _, p := range f.People {
			states[f.Names.States[p.State]] = true
		}
	}
	for tick := range 200 {
		if y.Step(); tick == 80 {
			y.must(y.Reload(t.Context()))
		}
	}
	if y.checkReplay(); !states["errand/rest"] || !states["errand/lost"] {
		t.Errorf("the game took its NPCs only to %v", states)
	}
}

func TestEveryKindOfWorldIsRecorded(t *testing.T) {
	level := filepath.Join(t.TempDir(), "field.obj")
	os.WriteFile(level, []byte("mtllib missing.mtl\n"+floor(-20, 20)), 0o644)
	for _, world := range []string{"validation/doors", level} {
		inMemory(t, Options{World: world, Light: "off", Record: filepath.Join(t.TempDir(), "run.rec")}, func(t *testing.T, y *yard) {
			y.walker("")
			os.Remove(filepath.Join(filepath.Dir(level), filepath.Base(world)))
			y.checkReplay()
		})
	}
}

func TestAWorldThatIsServedFromItsOwnFolderKeepsItsName(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "field")
	os.Mkdir(folder, 0o755)
	t.Chdir(folder)
	os.WriteFile("field.obj", []byte(floor(-20, 20)), 0o644)
	os.WriteFile("world.json", []byte(`{"scene": {"file": "field.obj"}}`), 0o644)
	y := newYard(t, Options{World: ".", Light: "off", NoWatch: true, Record: "run.rec"})
	if y.Step(); y.checkReplay().World != "field" {
		t.Errorf("it replays as %+v", y.checkReplay())
	}
}

func TestAFileNamedByItsWholePathIsCopiedToo(t *testing.T) {
	inMemory(t, Options{NoWatch: true, Record: filepath.Join(t.TempDir(), "run.rec")}, func(t *testing.T, y *yard) {
		y.write("world.json", strings.Replace(yardWorld, `"yard.obj"`, strconv.Quote(y.path("yard.obj")), 1))
		y.must(y.Reload(t.Context()))
		y.join(memnet.Link{})
		y.checkReplay()
		y.write("yard.obj", floor(-20, 21))
		if r := y.checkReplay(); len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "yard.obj") {
			t.Errorf("got %+v", r)
		}
	})
}
