package sim_test

import (
	"math"
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/sim"
)

const usualDensity = 0.04

// evenCrowd replaces the town's rules by place and hour, so that there is one density to compare with.
const evenCrowd = `{"populations": {"street": {"kind": "ambient", "density": 0.04, "vary": null}}}`

// strollFor holds the density round two players to its setting, all through an outing and in front of them.
func strollFor(o *outing, minutes int, density float64) {
	o.join()
	o.join()
	low, high := math.Inf(1), 0.0
	var seen, seenGround float64
	for range minutes * 6 {
		o.run(10)
		for _, s := range o.strollers {
			people, ground := o.census(around(s.at.Pos, sightDistance))
			low, high = min(low, people/ground/density), max(high, people/ground/density)
			people, ground = o.census(func(p geom.Vec3) bool {
				to := p.Sub(s.at.Pos)
				return to.Len() < 30 && to.Flat().Unit().Dot(geom.Facing(s.heading)) > 0.6
			})
			seen, seenGround = seen+people, seenGround+ground
		}
	}
	expectBetween(o.t, "the least density round a player, over its setting", low, 0.8, 1)
	expectBetween(o.t, "the greatest", high, 1, 1.3)
	expectBetween(o.t, "the mean density in front", seen/seenGround/density, 0.8, 1.25)
}

func (o *outing) spawned() (n float64) {
	for _, count := range o.spawns[:len(o.spawns)-1] { // the last config is the players'
		n += float64(count)
	}
	return n
}

func TestTwoPlayersSeeNobodyComeOrGoInTheTown(t *testing.T) {
	w, level := openLevel(t, "town", evenCrowd)
	o := newOuting(t, w, level)
	strollFor(o, 10, usualDensity)
	expectBetween(t, "the spawns", o.spawned(), 2000, 20_000)
}

func TestTwoPlayersSeeNobodyComeOrGoOnOpenGround(t *testing.T) {
	w, level := openGround(t, 260, `"populations": {"street": {"kind": "ambient", "density": 0.02}}`)
	o := newOuting(t, w, level)
	strollFor(o, 10, 0.02)
	expectBetween(t, "the spawns", o.spawned(), 2000, 20_000)
}

func TestTheWitnessSeesAFirstFill(t *testing.T) {
	w, level := openLevel(t, "town", "")
	o := newOuting(t, w, level)
	o.join()
	o.run(sim.TickSeconds)
	s := o.strollers[0]
	var seen, moving float64
	for _, p := range o.frame.People {
		if o.witness.sees(s.at.Pos.Add(geom.Vec3{Y: 1.65}), geom.Facing(s.heading).At(0), p.Pos, strollerFOV) {
			seen++
		}
		if p.Vel.Len() > 0.3 {
			moving++
		}
	}
	expectBetween(t, "the people round a player who has just joined the town", float64(o.frame.Live), 200, 700)
	expectBetween(t, "those in view", seen, 10, float64(o.frame.Live)/3)
	expectBetween(t, "the part of them under way", moving/float64(o.frame.Live), 0.7, 1)
}

func TestSharesMatchChancesOverTenThousandSpawns(t *testing.T) {
	w, level := openGround(t, 400, `"npcs": {
		"a": {"chance": 6, "max": 700}, "b": {"chance": 3}, "c": {"chance": 1}, "never": {"chance": 0}, "rare": {"chance": 5, "max": 3}}`)
	o := newOuting(t, w, level)
	for jump := 0; o.spawned() < 10_000; jump++ {
		eye := geom.Vec3{X: float32(jump%2*240 - 120), Y: 1.65}
		o.frame = o.sim.Step(sim.Inputs{Cameras: []sim.Camera{{Key: 1, Eye: eye}}})
		o.compare(nil)
		people, ground := o.census(around(eye, sightDistance))
		alive := map[string]int{}
		for _, p := range o.frame.People {
			name := o.frame.Names.Configs[p.Config].Name
			if alive[name]++; alive[name] > w.NPCs[name].Max {
				t.Fatalf("%d of %s are alive", alive[name], name)
			}
		}
		if people < 0.8*usualDensity*ground || alive["rare"] != 3 {
			t.Fatalf("a tick after a teleport there are %g people on %.0f m², and %v in all", people, ground, alive)
		}
	}
	for config, info := range o.frame.Names.Configs {
		want := map[string]float64{"a": 0.6, "b": 0.3, "c": 0.1}[info.Name]
		expectBetween(t, "the share of "+info.Name, float64(o.spawns[config])/o.spawned(), want-0.015, want+0.015)
	}
}

func TestTenPlayersTogetherHaveTheCrowdOfOne(t *testing.T) {
	w, level := openLevel(t, "town", "")
	crowd := func(players int) float64 {
		o := newOuting(t, w, level)
		for i := range 10 {
			if i < players {
				o.join()
			}
			o.run(1)
		}
		people, _ := o.census(around(level.Start.Pos, sightDistance))
		return people
	}
	expectBetween(t, "the crowd of ten players over that of one", crowd(10)/crowd(1), 0.85, 1.15)
}

func TestRealLevelsArePopulatedWithNoWorldFile(t *testing.T) {
	for name, want := range map[string]float64{"nav_test.obj": 80, "undulating.obj": 365, "bridges.glb": 32, "zdm2.glb": 80} {
		t.Run(name, func(t *testing.T) {
			w, level := openLevel(t, realdata.Path(t, "levels/"+name), "")
			o := newOuting(t, w, level)
			o.join()
			for range 2 {
				o.run(30)
				// From a corner of a wide level, only part of it is in the spawn area.
				var near, all float64
				for _, p := range level.Points.Points {
					if all += float64(p.Ground); p.Pos.Flat().Dist(o.frame.Players[0].Pos.Flat()) < sightDistance+12 {
						near += float64(p.Ground)
					}
				}
				expectBetween(t, "the crowd", float64(o.frame.Live), 0.8*want*near/all, 1.2*want)
			}
		})
	}
}
