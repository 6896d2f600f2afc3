package behavior

import (
	"math"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// somebody is an NPC or a player, who may have gone since. The zero value is nobody.
type somebody struct {
	id   uint32
	slot int32 // none for a player
}

func (s somebody) exists() bool { return s.id != 0 }

func (r *Runner) isThere(s somebody) bool {
	if s.slot == none {
		_, ok := r.player(s.id)
		return ok
	}
	return s.exists() && r.minds[s.slot].id == s.id
}

// locate returns where somebody is who [Runner.isThere], and their velocity.
func (r *Runner) locate(s somebody) (navmesh.Point, geom.Vec2) {
	if s.slot == none {
		p, _ := r.player(s.id)
		return p.At, p.Vel
	}
	return r.crowd.At(s.slot), r.crowd.Vel(s.slot).Flat()
}

func (t *thought) distanceTo(s somebody) float64 {
	if !t.isThere(s) {
		return math.Inf(1)
	}
	at, _ := t.locate(s)
	return float64(at.Pos.Dist(t.at.Pos))
}

func (t *thought) speedOf(s somebody) float64 {
	if !t.isThere(s) {
		return 0
	}
	_, vel := t.locate(s)
	return float64(vel.Len())
}

// nearestPlayer prefers one in the trigger radius to one who is nearer behind a wall.
func (t *thought) nearestPlayer() (nearest somebody) {
	if t.watching != 0 {
		return somebody{t.watching, none}
	}
	least := float32(math.MaxFloat32)
	for i := range t.players {
		if d := t.players[i].At.Pos.Sub(t.at.Pos).Len2(); d < least {
			nearest, least = somebody{t.players[i].ID, none}, d
		}
	}
	return nearest
}

func (t *thought) ownLeader() somebody {
	if t.isThere(t.leader) {
		return t.leader
	}
	return somebody{}
}

func (t *thought) nearestOf(kinds []bool, within float32) (nearest somebody) {
	least := float32(math.MaxFloat32)
	for _, slot := range t.around(within) {
		other := &t.minds[slot]
		if slot == t.slot || !kinds[other.person.Kind] {
			continue
		}
		if d := t.crowd.At(slot).Pos.Sub(t.at.Pos).Len2(); d < least || d == least && other.id < nearest.id {
			nearest, least = somebody{other.id, slot}, d
		}
	}
	return nearest
}

// The words for "who" that are not NPCs.
const (
	thePlayer = "player"
	theLeader = "leader"
	theSender = "sender"
)

// finder compiles a "who". A leader or a sender is found at any distance. If the world has an NPC
// that is called by one of the three words, the nearest of those stands in when there is nobody.
func (c *compiler) finder(at diag.Scope, who string, within float64) func(*thought) somebody {
	special := map[string]func(*thought) somebody{
		thePlayer: func(t *thought) somebody {
			if p := t.nearestPlayer(); t.watching != 0 || t.distanceTo(p) <= within {
				return p
			}
			return somebody{}
		},
		theLeader: (*thought).ownLeader,
		theSender: func(t *thought) somebody { return t.sender },
	}[who]
	kinds, err := c.kindsCalled(who)
	if err != nil && special == nil {
		at.Unknown("NPC or tag", who, append(c.catalog.Names(), thePlayer, theLeader, theSender))
	}
	return func(t *thought) somebody {
		if special != nil {
			if s := special(t); t.isThere(s) {
				return s
			}
		}
		if err != nil {
			return somebody{}
		}
		return t.nearestOf(kinds, float32(within))
	}
}

// density returns how many other NPCs there are to a square metre round the thinker.
func (t *thought) density() float64 {
	const radius = 2 // metres
	others := 0
	for _, slot := range t.around(radius) {
		if slot != t.slot {
			others++
		}
	}
	return float64(others) / (math.Pi * radius * radius)
}
