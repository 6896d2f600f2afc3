package sim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
)

const street = `"npcs": {"a": {"speed": {"mean": 1, "sd": 0}}, "b": {"speed": {"mean": 1, "sd": 0}, "model": "senior"}},
	"populations": {"street": {"kind": "ambient", "density": 0.04}}`

// edit has a player stand in the street, and then replaces pairs of texts in its world.
// It returns who was there before. As on any outing, nobody may come or go in view.
func edit(t *testing.T, pairs ...string) (o *outing, before []sim.Person) {
	t.Helper()
	w, level := openGround(t, 110, street)
	o = newOuting(t, w, level)
	o.join()
	o.strollers[0].still = true
	o.run(2)
	var err error
	if o.reload, err = sim.Prepare(groundWorld(t, strings.NewReplacer(pairs...).Replace(street)), level); err != nil {
		t.Fatal(err)
	}
	clear(o.spawns)
	o.spawns = append(o.spawns, 0) // for a new NPC
	return o, slices.Clone(o.frame.People)
}

// behind counts an NPC's people where the player cannot see, or everyone's if none is named.
func (o *outing) behind(npc string) (n float64) {
	for _, p := range o.frame.People {
		if p.Pos.Sub(o.level.Start.Pos).Flat().Dot(geom.Facing(0)) < -8 && (npc == "" || o.frame.Names.Configs[p.Config].Name == npc) {
			n++
		}
	}
	return n
}

func TestAnEditTakesHoldWithinASecond(t *testing.T) {
	const soon = 0.7 // seconds; the watcher needs the rest
	t.Run("speed", func(t *testing.T) {
		o, _ := edit(t, `"mean": 1,`, `"mean": 2,`)
		o.run(soon)
		var speeds []float32
		for _, p := range o.frame.People {
			speeds = append(speeds, p.Vel.Len())
		}
		slices.Sort(speeds)
		expectBetween(t, "the median speed", float64(speeds[len(speeds)/2]), 1.7, 2.05)
	})
	t.Run("a new NPC", func(t *testing.T) {
		o, _ := edit(t, `"b":`, `"c": {"chance": 0.5}, "b":`)
		unseen := o.behind("")
		o.run(soon)
		c := slices.IndexFunc(o.frame.Names.Configs, func(info sim.ConfigInfo) bool { return info.Name == "c" })
		expectBetween(t, "its people, over those who were out of view", float64(o.spawns[c])/unseen, 0.15, 0.4) // its share is a fifth
	})
	for name, c := range map[string]struct {
		old, new, npc string
		low, high     float64 // of all who were behind the player
	}{
		"chance":       {`"model"`, `"chance": 0, "model"`, "b", 0, 0},
		"its heirs":    {`"model"`, `"chance": 0, "model"`, "a", 0.8, 1.2},
		"max":          {`"model"`, `"max": 10, "model"`, "b", 0, 0},
		"more density": {`0.04`, `0.08`, "", 1.7, 2.6},
		"less density": {`0.04`, `0.01`, "", 0.1, 0.4},
	} {
		t.Run(name, func(t *testing.T) {
			o, _ := edit(t, c.old, c.new)
			before := o.behind("")
			o.run(soon)
			expectBetween(t, "the people out of view, over those before", o.behind(c.npc)/before, c.low, c.high)
		})
	}
}

func TestNobodyComesOrGoesInViewWhenANameChanges(t *testing.T) {
	for name, pair := range map[string][2]string{
		"an NPC is renamed":        {`"b":`, `"c":`},
		"an NPC is removed":        {`, "b": {"speed": {"mean": 1, "sd": 0}, "model": "senior"}`, ``},
		"a population is renamed":  {`"street"`, `"road"`},
		"a population is added":    {`"street":`, `"more": {"kind": "ambient"}, "street":`},
		"a population is replaced": {`"street": {"kind": "ambient", "density": 0.04}`, ``},
	} {
		t.Run(name, func(t *testing.T) {
			o, before := edit(t, pair[:]...)
			names := o.frame.Names
			o.run(3)
			for _, p := range o.frame.People {
				i := slices.IndexFunc(before, func(was sim.Person) bool { return was.ID == p.ID })
				if i < 0 || names.Configs[before[i].Config].Name != "b" {
					continue
				}
				want := map[string]string{"an NPC is renamed": "c", "an NPC is removed": "a"}[name]
				if now := o.frame.Names.Configs[p.Config].Name; want != "" && now != want {
					t.Fatalf("one of b is now of %s", now)
				}
			}
		})
	}
}

func TestTwoPopulationsShareAShortPoolBetweenPlayersFarApart(t *testing.T) {
	w, level := openGround(t, 300, `"npcs": {"a": {"max": 300}}, "places": {
		"west": {"area": "POLYGON((-150 -150, 0 -150, 0 150, -150 150, -150 -150))"},
		"east": {"area": "POLYGON((0 -150, 150 -150, 150 150, 0 150, 0 -150))"}},
		"populations": {"first": {"kind": "ambient", "in": ["west"]}, "second": {"kind": "ambient", "in": ["east"]}}`)
	o := newOuting(t, w, level)
	var cameras []sim.Camera
	for i, want := range []float64{300, 150} {
		cameras = append(cameras, sim.Camera{Key: uint32(i + 1), Eye: geom.Vec3{X: float32(160*i - 80), Y: 1.65}, FOV: strollerFOV})
		for range int(2 / sim.TickSeconds) {
			o.frame = o.sim.Step(sim.Inputs{Cameras: cameras})
		}
		for _, c := range cameras {
			people, _ := o.census(around(c.Eye, 80))
			expectBetween(t, "a player's people, over a fair share", people/want, 0.85, 1.1)
		}
	}
}

func TestNobodyAppearsInAnExcludedArea(t *testing.T) {
	w, level := openGround(t, 30, `"spawn_points": {"exclude": {"stage": "POLYGON((-15 -15, 0 -15, 0 15, -15 15, -15 -15))"}}, "start": [14, 0, 0],
		"npcs": {"a": {"group": {"with": [{"npc": "child", "min": 3}]}}}, "populations": {"street": {"kind": "ambient", "density": 0.5}}`)
	o := newOuting(t, w, level)
	o.join()
	o.run(sim.TickSeconds)
	expectBetween(t, "the people", float64(len(o.frame.Entered)), 150, 250)
	for _, e := range o.frame.Entered {
		if e.At.X < 0 {
			t.Errorf("someone appeared at %v", e.At)
		}
	}
}

func TestAFirstFillHasPeopleOnTheBenchesAndInTheLines(t *testing.T) {
	w, level := openLevel(t, "town", "")
	o := newOuting(t, w, level)
	o.join()
	o.strollers[0].still = true
	busy := func() (sitting, queueing float64) {
		for _, p := range o.frame.People {
			if o.frame.Names.Clips[p.Clip] == "sit" && p.Offset.Len() > 0.2 {
				sitting++
			}
			if o.frame.Names.States[p.State] == "shop/queue" && p.Vel.Len() < 0.1 {
				queueing++
			}
		}
		return sitting, queueing
	}
	o.run(0.5)
	sitting, queueing := busy()
	o.run(40)
	sitLater, queueLater := busy()
	// Groups walk to their bench together, so about half sit at once: from 0.38 to 0.78, by the seed.
	expectBetween(t, "those who sit at once, over those 40 s later", sitting/sitLater, 0.3, 1.5)
	expectBetween(t, "those who queue at once, over those 40 s later", queueing/queueLater, 0.5, 2)
}
