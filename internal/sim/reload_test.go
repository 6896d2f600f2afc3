package sim

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func TestAnEditChangesTheLivingCrowd(t *testing.T) {
	w := parse(t, busy, "")
	level := bakeScene(t, w, plaza())
	v := begin(t, w, level, Options{Workers: 1})
	v.circle(60)
	before, names := v.byID(), v.Frame.Names
	v.reloadTo(t, parse(t, busy, `{"npcs": {"another": {"max": 900, "chance": 0}, "one": {"behavior": "stand", "group": null}, "two": null},
		"behaviors": {"live": {"states": {"tail": {"who": "another"}}}, "stand": {"states": {"still": {"do": "idle"}}}}}`), level)
	kept, ones := 0, 0
	for _, p := range before {
		if names.Configs[p.Config].Name == "one" {
			ones++
		}
	}
	for id, p := range v.byID() {
		was, lived := before[id]
		if !lived || p.IsPlayer {
			continue
		}
		wasOne := names.Configs[was.Config].Name == "one"
		if wasOne {
			kept++
		}
		if v.names.Configs[p.Config].Name != "one" || wasOne && v.names.States[p.State] != "stand/still" {
			t.Fatalf("%+v became %+v", was, p)
		}
	}
	if v.circle(100); kept < ones-5 || v.Frame.Names == names || v.crowd.Slots() < 1400 {
		t.Errorf("%d of %d were kept, and there are %d slots", kept, ones, v.crowd.Slots())
	}
	v.checkFrame(t, nil)
}

func TestPeopleOutliveARebake(t *testing.T) {
	const sitting = `{"behaviors": {"live": {"any": [], "states": {"sit": {"for": 1000}}}}}`
	w := parse(t, busy, sitting)
	v := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1})
	v.circle(600)
	before := v.byID()

	// The level gains a block, and its centre moves.
	changed, shift := plaza(shape.Box(-6, 3, -1, 8, 0, 2)), geom.Vec3{X: 7, Z: -3}
	changed.Origin = r3.Vec{X: 7, Z: -3}
	for _, mesh := range changed.Meshes {
		for i := range mesh.Positions {
			mesh.Positions[i] = mesh.Positions[i].Sub(shift)
		}
	}
	v.reloadTo(t, w, bakeScene(t, w, changed))
	v.checkFrame(t, nil)

	var kept, sameState, seated, displaced int
	for id, p := range v.byID() {
		was, lived := before[id]
		if !lived {
			continue
		}
		kept++
		inBlock := was.Pos.X > -6.6 && was.Pos.X < -0.4 && was.Pos.Z > 2.4 && was.Pos.Z < 8.6
		if moved := p.Pos.Add(shift).Dist(was.Pos); moved > 0.5 && !inBlock || p.Pos.Y > 1 && was.Pos.Y < 0.5 {
			t.Errorf("%+v moved to %+v", was, p)
		} else if moved > 0.5 {
			displaced++
		}
		if p.State == was.State {
			sameState++
		}
		if v.names.Clips[was.Clip] == "sit" && p.Clip == was.Clip {
			seated++
		}
	}
	if kept < len(before)-10 || sameState < kept*9/10 || seated != 2 || displaced == 0 {
		t.Errorf("of %d, %d were kept, %d in their state, %d on the bench, and %d stepped aside", len(before), kept, sameState, seated, displaced)
	}
	for range 200 {
		people := append([]Person(nil), v.People...)
		v.circle(1)
		v.checkFrame(t, people)
	}
}

func TestThoseWhoseFloorIsGoneAreTakenOutOrSentToTheStart(t *testing.T) {
	w := parse(t, busy, "")
	v := begin(t, w, bakeScene(t, w, plaza()), Options{Workers: 1})
	for range 100 {
		v.step(avatar.Intent{Forward: -127, Run: true})
	}
	before := v.byID()
	v.reloadTo(t, w, bakeScene(t, w, shape.Scene(shape.Floor(-8, -8, 8, 8, 0))))
	for id, p := range v.byID() {
		if was, lived := before[id]; lived && !p.IsPlayer && was.Pos.Dist(p.Pos) > 3.5 {
			t.Errorf("%d was carried from %v to %v", id, was.Pos, p.Pos)
		}
	}
	v.checkFrame(t, nil)
	if v.Players[0].Pos != v.level.Start.Pos || v.Live >= len(before)-1 {
		t.Errorf("the player is at %v, among %d", v.Players[0].Pos, v.Live)
	}
}

func TestABadEditIsRefusedWithItsPlace(t *testing.T) {
	level := bakeScene(t, parse(t, busy, ""), plaza())
	_, err := Prepare(parse(t, strings.Replace(busy, `"place": "bench"`, `"place": "bnch"`, 1), ""), level)
	if err == nil || !strings.Contains(err.Error(), `world.json:20:33: unknown place "bnch"; did you mean "bench"?`) {
		t.Errorf("got %v", err)
	}
}

func TestAPopulationThatLeavesWhereThereIsNoExitIsWarnedOf(t *testing.T) {
	w := parse(t, `"populations": {"guests": {"kind": "ambient", "behavior": "leave"}}`, "")
	if problems := Check(w, bakeScene(t, w, plaza())); len(problems) != 1 || !strings.Contains(problems[0].Message, "has no exit") {
		t.Errorf("got %v", problems)
	}
}
