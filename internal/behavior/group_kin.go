package behavior

import (
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/person"
)

// kinSight is how far off people know one of their own group, in metres.
const kinSight = 20

// kin is what related people know of each other. It is empty until the first of them has a body.
// Being related lasts; who walks with whom is the business of [company].
type kin struct {
	known []acquaintance // for each slot, one for each member of its group, itself among them, by rank
	width int            // how many each slot has room for
	look  func(worker, from, to int)
}

// acquaintance is what one member of a group knows of another.
type acquaintance struct {
	somebody
	last      navmesh.Point // where they were last seen, or started
	dependent bool
	inSight   bool
	settled   bool // when last seen they needed no fetching: safe, in other hands, gone or fallen
	sought    bool // the last known place has been tried
	cutOff    bool // there was no safe way to them, or to where they were
}

// kinOf returns what a body knows of its group.
func (r *Runner) kinOf(slot int32) []acquaintance {
	p := r.minds[slot].person
	if p == nil || p.Relation == person.Unrelated {
		return nil
	}
	row, size := r.kin.row(slot), 0
	for size < len(row) && row[size].exists() {
		size++
	}
	return row[:size]
}

func (k *kin) row(slot int32) []acquaintance { return k.known[int(slot)*k.width:][:k.width] }

// reserve makes room for groups of a size in so many slots.
func (k *kin) reserve(slots, size int) {
	width := max(k.width, size)
	if len(k.known) >= slots*width {
		return
	}
	known := make([]acquaintance, slots*width)
	for slot := 0; slot*k.width < len(k.known); slot++ {
		copy(known[slot*width:], k.known[slot*k.width:][:k.width])
	}
	k.known, k.width = known, width
}

// relate adds a body to the group of another. All of them learn where the others are.
func (r *Runner) relate(slot, first int32, relation person.Relation) {
	f, p := r.minds[first].person, r.minds[slot].person
	size := max(1, len(r.kinOf(first))) + 1
	if size > person.MostCompanions+1 {
		return
	}
	if r.kin.reserve(len(r.minds), size); r.kin.look == nil {
		r.kin.look = r.lookForKin
	}
	if f.Relation == person.Unrelated {
		f.Relation = relation
		clear(r.kin.row(first))
		r.kin.row(first)[0] = r.acquaint(first)
	}
	p.Relation, p.Rank = f.Relation, uint8(size-1)
	own := r.kin.row(slot)
	copy(own, r.kin.row(first))
	own[p.Rank] = r.acquaint(slot)
	for _, other := range own[:p.Rank] {
		if r.isThere(other.somebody) {
			r.kin.row(other.slot)[p.Rank] = own[p.Rank]
		}
	}
}

func (r *Runner) acquaint(slot int32) acquaintance {
	return acquaintance{somebody: somebody{r.minds[slot].id, slot}, last: r.crowd.At(slot), dependent: r.isDependent(slot)}
}

func (r *Runner) isDependent(slot int32) bool {
	return r.catalog.Kinds[r.minds[slot].person.Kind].Dependent
}

// watchKin lets related people see each other, twice a second.
func (r *Runner) watchKin() {
	if r.kin.look != nil && r.tick%thinkEvery == 1 {
		r.pool.For(len(r.minds), 256, r.kin.look)
	}
}

func (r *Runner) lookForKin(_, from, to int) {
	for slot := int32(from); slot < int32(to); slot++ {
		known := r.kinOf(slot)
		for i := range known {
			if known[i].id != r.minds[slot].id {
				r.lookFor(slot, &known[i])
			}
		}
	}
}

// lookFor brings what a body knows of another up to date, if it can see them.
func (r *Runner) lookFor(slot int32, a *acquaintance) {
	if !r.isThere(a.somebody) {
		a.settled, a.inSight = a.settled || a.inSight, false
		return
	}
	here, there := r.crowd.At(slot), r.crowd.At(a.slot)
	near := here.Pos.Dist(there.Pos) <= kinSight
	if a.inSight = near && (r.minds[a.slot].leader.id == r.minds[slot].id || r.mesh.Sees(here, there)); a.inSight {
		a.last, a.sought, a.settled = there, false, !r.canBeFetched(a.slot, slot)
	}
}

// canBeFetched reports whether a body stands in need of one who would lead it, or is led by that one already.
func (r *Runner) canBeFetched(slot, by int32) bool {
	m := &r.minds[slot]
	inOtherHands := r.isThere(m.leader) && m.leader.slot != by && !r.isDependent(m.leader.slot)
	return !inOtherHands && !r.Fallen(slot) && !r.sheltered(slot) && !r.leadsInTheEnd(slot, by)
}

// isAbsent reports whether the thinker has yet to fetch a member of its group, for all that it knows.
func (t *thought) isAbsent(a *acquaintance, dependentsOnly bool) bool {
	if a.id == t.id || a.settled || dependentsOnly && !a.dependent {
		return false
	}
	return !t.isThere(a.somebody) || t.minds[a.slot].leader.id != t.id
}

// carryKin takes what people know of each other over to an edited world.
func (r *Runner) carryKin(carry func(navmesh.Point) (navmesh.Point, bool)) {
	if r.kin.look == nil {
		return
	}
	r.kin.reserve(len(r.minds), 0)
	for slot := range int32(len(r.minds)) {
		known := r.kinOf(slot)
		for i := range known {
			a, ok := &known[i], false
			if a.last, ok = carry(a.last); !ok {
				a.last = r.crowd.At(slot)
			}
			if r.isThere(a.somebody) {
				a.dependent = r.isDependent(a.slot)
			}
		}
	}
}

// Linked reports whether [Runner.Link] may be true of anybody.
func (r *Runner) Linked() bool { return r.kin.look != nil || r.wounds.of != nil }

// Link returns the ID of the helper of an injured body, or else of the first of its group who is present, unless that is itself.
func (r *Runner) Link(slot int32) (to uint32, relation person.Relation, ok bool) {
	m := &r.minds[slot]
	if r.isSupported(slot) && r.wounds.of[slot].helper == m.leader {
		return m.leader.id, person.Help, true
	}
	for _, a := range r.kinOf(slot) {
		if r.isThere(a.somebody) {
			return a.id, m.person.Relation, a.id != m.id
		}
	}
	return 0, person.Unrelated, false
}
