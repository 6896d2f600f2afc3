package behavior

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
)

// Handle is a thought as a game's function has it, in the level's own coordinates. It lasts for one call.
type Handle struct {
	t        *thought
	deeds    *[]Deed                 // nil unless they are noted
	With     map[string]person.Value // of the action
	Starting bool                    // it is the action's first call
}

// Outcome is how a game's action stands.
type Outcome uint8

// The outcomes.
const (
	Running Outcome = iota
	Done
	Failed
)

// ID returns the body's.
func (h Handle) ID() uint32 { return h.t.id }

// Config returns the name of its kind of NPC.
func (h Handle) Config() string { return h.t.catalog.Kinds[h.t.person.Kind].Name }

// State returns its state, as "behaviour/state".
func (h Handle) State() string { return h.t.States[h.t.current] }

// Position returns where its feet are.
func (h Handle) Position() r3.Vec { return h.t.at.Pos.World(h.t.origin) }

// Elapsed returns the seconds since it entered its state.
func (h Handle) Elapsed() float64 { return seconds(h.t.tick - h.t.entered) }

// Random returns the next of the person's own random numbers.
func (h Handle) Random() float64 {
	h.did(Deed{Do: drew})
	return float64(h.t.dice.actions.Float32())
}

// Player returns the nearest player who is on the ground.
func (h Handle) Player() (id uint32, feet r3.Vec, ok bool) {
	p := h.t.nearestPlayer()
	if !h.t.isThere(p) {
		return 0, feet, false
	}
	at, _ := h.t.locate(p)
	return p.id, at.Pos.World(h.t.origin), true
}

// Var returns one of its variables, or zero if the world has none of that name.
func (h Handle) Var(name string) float64 {
	if i, known := h.t.variables.index(name); known {
		return h.t.person.Vars[i]
	}
	return 0
}

// SetVar reports whether the world has the variable and the value is finite, and if so sets it.
func (h Handle) SetVar(name string, value float64) bool {
	i, known := h.t.variables.index(name)
	if !known || math.IsNaN(value) || math.IsInf(value, 0) {
		return false
	}
	h.did(Deed{Do: setVar, Text: name, Number: value})
	h.t.person.Vars[i] = value
	return true
}

// WalkTo sets out for the floor nearest to a point, or goes on towards it.
func (h Handle) WalkTo(p r3.Vec, within float64) Outcome {
	h.did(Deed{Do: walked, At: p, Number: within})
	if sum := p.X + p.Y + p.Z + within; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return Failed
	}
	goal, found := FloorNear(h.t.mesh, h.t.at, geom.Local(p, h.t.origin))
	if !found {
		return Failed
	}
	switch outcome := h.t.walkTo(goal, float32(min(max(within, 0.1), 1000))); {
	case outcome.failed():
		return Failed
	case outcome == done:
		return Done
	}
	return Running
}

// Stand stops it walking.
func (h Handle) Stand() {
	h.did(Deed{Do: stood})
	h.t.intent.Go = false
}

// Face turns it towards a point, once it stands.
func (h Handle) Face(p r3.Vec) {
	h.did(Deed{Do: faced, At: p})
	if at := geom.Local(p, h.t.origin); at.Dist(h.t.at.Pos) < 1e9 { // and so no NaN
		h.t.lookAt(at)
	}
}

// Say has it say a line, which is cut to what fits a bubble.
func (h Handle) Say(text string) {
	if runes := []rune(text); len(runes) > longestLine {
		text = string(runes[:longestLine])
	}
	h.did(Deed{Do: said, Text: text})
	h.t.say(text)
}

// Wake brings its next thought forward to the next tick.
func (h Handle) Wake() {
	h.did(Deed{Do: woke})
	h.t.wakeAt(h.t.tick + 1)
}

// FloorNear finds the floor that a game means by a point. Floor that can be reached from a given spot comes
// before nearer floor that cannot, such as a table top, unless the point lies right on that.
func FloorNear(mesh *navmesh.Mesh, from navmesh.Point, p geom.Vec3) (navmesh.Point, bool) {
	const onIt = 0.3 // metres
	reach := navmesh.Reach{Across: 2, Vertical: 2}
	nearest, found := mesh.Nearest(p, reach)
	if found && nearest.Pos.Dist(p) > onIt {
		if joined, ok := mesh.NearestIn(mesh.Component(from), p, reach); ok {
			return joined, true
		}
	}
	return nearest, found
}
