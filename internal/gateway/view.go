package gateway

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// linger is how many metres past a boundary someone must go to drop to the next tier, or out of view,
// so that walking along it costs nothing.
const linger = 3

// view is what a client has been sent.
type view struct {
	known, spare []known // by rising id
	events       []protocol.Event
	hazards      []sim.Hazard

	started    bool // a delta has been sent, at:
	tick       uint32
	from       outlook
	statusTick uint32
	stale      bool // the world has been reloaded since
	held       bool // the last delta that was wanted was held back
}

// known is one person as a client has them.
type known struct {
	body  protocol.Body
	state protocol.State
	track track
	tier  uint8
}

// outdated reports whether a delta could say anything. In a paused world it mostly could not.
func (v *view) outdated(tick uint32, at outlook) bool {
	return !v.started || v.stale || tick != v.tick || at != v.from || len(v.events) > 0
}

// update merges what the client has with the candidates, which are indices into the frame's people
// and so by rising id too, and writes the differences into the delta's tables. If there are no
// distances, by the same indices, they are from the outlook's centre.
func (v *view) update(d *protocol.Delta, at outlook, candidates []int32, distances []float32, t *tracker) {
	d.Left, d.Entered, d.States, d.Tracks = d.Left[:0], d.Entered[:0], d.States[:0], d.Tracks[:0]
	old, now := v.known, v.spare[:0]
	for _, i := range candidates {
		p := &t.frame.People[i]
		for len(old) > 0 && old[0].body.ID < p.ID {
			d.Left, old = append(d.Left, old[0].body.ID), old[1:]
		}
		var was *known
		if len(old) > 0 && old[0].body.ID == p.ID {
			was = &old[0]
		}
		distance := p.Pos.Add(p.Offset).Flat().Dist(at.centre)
		if distances != nil {
			distance = distances[i]
		}
		tier, seen := at.tier(p, distance, was)
		if !seen {
			continue
		}
		if was != nil {
			old = old[1:]
		}
		fresh := was == nil || v.stale || !was.hasBodyOf(p, at.vantage)
		if fresh {
			now = append(now, known{body: bodyOf(p, at.vantage)})
		} else {
			now = append(now, *was)
		}
		now[len(now)-1].tell(d, fresh, p, t.frame.Links, t.track(i, tier))
		now[len(now)-1].tier = tier
	}
	for i := range old {
		d.Left = append(d.Left, old[i].body.ID)
	}
	v.known, v.spare = now, v.known
	v.started, v.stale, v.tick, v.from = true, false, d.Tick, at
}

func (k *known) hasBodyOf(p *sim.Person, v *vantage) bool {
	return k.body.Config == p.Config && k.body.Appearance == p.Appearance && (!p.IsPlayer || k.body.Key == v.keyOf(p.ID))
}

// tell brings what the client has up to date, and adds what changed to the delta: everything, if they are fresh.
// Mostly nothing has, and finding that from the person's own fields is far quicker than making a state to compare.
func (k *known) tell(d *protocol.Delta, fresh bool, p *sim.Person, links []sim.Link, now *track) {
	if fresh {
		d.Entered = append(d.Entered, k.body)
	}
	link, relation := linkOf(p.ID, links)
	if s := &k.state; fresh || s.State != p.State || s.Clip != p.Clip || s.Watching != p.Watching || s.Link != link || s.Relation != relation {
		k.state = protocol.State{ID: p.ID, State: p.State, Clip: p.Clip, Watching: p.Watching, Link: link, Relation: relation}
		d.States = append(d.States, k.state)
	}
	if fresh || k.track != *now {
		k.track = *now
		d.Tracks = append(d.Tracks, now.wire(p.ID, d.Tick))
	}
}

// tier returns how closely the client follows the person, if at all.
func (at *outlook) tier(p *sim.Person, distance float32, was *known) (tier uint8, seen bool) {
	for ; int(tier) < len(tiers)-1; tier++ {
		within := float32(tiers[tier].Within)
		if distance <= within || was != nil && was.tier <= tier && distance <= within+linger {
			break
		}
	}
	return tier, distance <= at.reach || was != nil && distance <= at.reach+linger || p.ID == at.self.ID || distance == anywhere
}

func bodyOf(p *sim.Person, v *vantage) protocol.Body {
	b := protocol.Body{ID: p.ID, Config: p.Config, Appearance: p.Appearance}
	if p.IsPlayer {
		b.Player, b.Key = 1, v.keyOf(p.ID)
	}
	return b
}

func linkOf(id uint32, links []sim.Link) (to uint32, relation uint16) {
	if i, linked := slices.BinarySearchFunc(links, id, func(l sim.Link, id uint32) int { return cmp.Compare(l.From, id) }); linked {
		return links[i].To, uint16(links[i].Relation)
	}
	return 0, 0
}
