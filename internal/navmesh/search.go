package navmesh

import "github.com/throng-crowd/throng/internal/geom"

// search is A* over the lines of sight between corners, which it discovers as it goes.
//
// A root is a point where a route may bend. From each, cones of sight spread from polygon to
// polygon, as the intervals of Polyanya do (Cui, Harabor and Grastien 2017), and make a root of every
// corner that they graze. Cones and roots wait in one queue, so only those that could still
// be on the best route are followed. Where costs are equal, the route is the shortest there is.
type search struct {
	*Mesh
	goal     spot
	goalPoly int32
	rules    rules
	least    float64 // the least cost of a metre

	roots []root
	cones []cone
	queue queue
	marks []mark // by vertex, then by gate
	stamp uint32
	work  int
	flood *flood // nil unless it is making a [Field]
}

type rules struct {
	costs bool    // if not, every metre costs one
	slack bool    // also follow lines that could be pulled tighter
	most  float64 // cost beyond which to give up
}

// root is the end of a route so far.
type root struct {
	at     spot
	cost   float64
	parent int32 // -1 at the start
	site   int32 // into marks; or atStart or atGoal
	poly   int32 // one that holds it
}

const (
	atStart = -1 - iota
	atGoal
)

// mark is the best root found at a site, in the search with that stamp.
type mark struct {
	stamp uint32
	root  int32
}

// cone is what a root sees through part of an edge.
type cone struct {
	from, to spot // the part's ends; to lies on the positive side of the line from the root to from
	root     int32
	edge     int32 // of the polygon being left
	hops     int32 // polygons crossed; a line crosses none twice
}

// grazing is how near a line must pass to a point to touch it, in metres.
const grazing = 1e-4

// run returns the root at the goal, or -1 if there is no route within the rules.
func (s *search) run(from, to Point, r rules) int32 {
	s.begin(to, r)
	s.roots = append(s.roots, root{at: spotOf(from.Pos.Flat()), parent: -1, site: atStart, poly: from.Poly})
	s.setOut(0)
	return s.finish()
}

// setOut looks round from a root at which routes start.
func (s *search) setOut(index int32) {
	var room [mostAround]int32
	for _, poly := range s.around(s.roots[index].poly, s.roots[index].at.vec(), 2*grazing, room[:0]) {
		s.lookRound(index, poly, spot{})
	}
}

// best reports whether no cheaper root has been found at a root's site.
func (s *search) best(index int32) bool {
	site := s.roots[index].site
	return site < 0 || s.marks[site].root == index
}

// finish follows cones and roots until it comes to the goal, whose root it returns, or there are no more.
func (s *search) finish() int32 {
	for len(s.queue) > 0 {
		s.work++
		switch item := s.queue.pop(); {
		case item >= 0:
			s.spread(s.cones[item])
		case s.roots[^item].site == atGoal:
			return ^item
		case s.best(^item):
			s.expand(^item)
		}
	}
	return -1
}

func (s *search) begin(to Point, r rules) {
	s.goal, s.goalPoly, s.rules, s.least = spotOf(to.Pos.Flat()), to.Poly, r, 1
	if r.costs {
		s.least = float64(s.leastCost)
	}
	s.roots, s.cones, s.queue = s.roots[:0], s.cones[:0], s.queue[:0]
	if s.stamp++; s.stamp == 0 {
		clear(s.marks)
		s.stamp = 1
	}
}

func (s *search) costOf(poly int32) float64 {
	if s.rules.costs {
		return float64(s.polys[poly].cost)
	}
	return 1
}

// expand looks out from a root into every polygon that touches it.
func (s *search) expand(index int32) {
	r := s.roots[index]
	if gate := int(r.site) - len(s.vertices); gate >= 0 {
		for _, poly := range s.gates.all[gate].sides {
			if poly != r.poly {
				s.lookRound(index, poly, spot{})
			}
		}
		return
	}
	v := &s.vertices[r.site]
	var behind spot // points to the side of the incoming line that the wall hides
	if !s.rules.slack && !(s.rules.costs && v.mixed) {
		across := r.at.sub(s.roots[r.parent].at).unit().perp()
		if side := across.dot(spotOf(v.back.Add(v.ahead))); side > 0.01 {
			behind = across
		} else if side < -0.01 {
			behind = across.scale(-1)
		}
	}
	for _, poly := range s.fans[v.first:v.end] {
		s.lookRound(index, poly, behind)
	}
}

// lookRound follows all that a root sees in a polygon that holds it. Unless behind is zero,
// it leaves out what lies wholly on the other side: the root's parent sees that by a shorter way.
func (s *search) lookRound(index, poly int32, behind spot) {
	at, p := s.roots[index].at, &s.polys[poly]
	if poly == s.goalPoly {
		s.reach(index, s.goal, atGoal, poly)
	} else if s.flood != nil {
		s.flood.views = append(s.flood.views, view{root: index, poly: poly})
	}
	for e := p.first; e < p.end; e++ {
		a, b := spotOf(s.corners[e]), spotOf(s.corners[p.next(e)])
		depthA, depthB := a.sub(at).dot(behind), b.sub(at).dot(behind)
		if depthA >= -grazing {
			s.seeCorner(index, e, poly)
		}
		if max(depthA, depthB) < -grazing {
			continue
		}
		if b.sub(a).cross(at.sub(a)) <= grazing*a.dist(b) {
			// Nothing is seen through an edge that the root is in line with, but a route may run along it to a gate.
			if next := s.across[e]; next != wall && s.costOf(next) > s.costOf(poly) {
				s.seeGates(cone{a, b, index, e, 0}, poly)
			}
			continue
		}
		// Cut a little wide, so that the two roots' views overlap.
		switch {
		case depthA < -2*grazing:
			a = a.lerp(b, (depthA+2*grazing)/(depthA-depthB))
		case depthB < -2*grazing:
			b = b.lerp(a, (depthB+2*grazing)/(depthB-depthA))
		}
		s.seeEdge(cone{a, b, index, e, 0}, poly)
	}
}

// spread carries a cone across the polygon that it enters.
func (s *search) spread(c cone) {
	r := &s.roots[c.root]
	if !s.best(c.root) || int(c.hops) > len(s.polys) {
		return
	}
	at, poly, entry := r.at, s.across[c.edge], s.twin[c.edge]
	p := &s.polys[poly]
	// Both are positive inside the cone.
	first, last := c.from.sub(at).unit().perp(), c.to.sub(at).unit().perp().scale(-1)
	if to := s.goal.sub(at); poly == s.goalPoly && min(to.dot(first), to.dot(last)) >= -grazing {
		s.reach(c.root, s.goal, atGoal, poly)
	} else if s.flood != nil {
		if s.outdone(c, s.costOf(poly)) {
			return
		}
		s.flood.views = append(s.flood.views, view{first.vec(), last.vec(), c.root, poly})
	}
	start := p.next(entry)
	a := spotOf(s.corners[start])
	door, inward := a, a.sub(spotOf(s.corners[entry])).perp()
	firstA, lastA := a.sub(at).dot(first), a.sub(at).dot(last)
	for e := start; e != entry && lastA >= -grazing; e = p.next(e) {
		b := spotOf(s.corners[p.next(e)])
		firstB, lastB := b.sub(at).dot(first), b.sub(at).dot(last)
		if e != start && firstA >= -grazing {
			s.seeCorner(c.root, e, poly)
		}
		if firstB > 0 && lastA > 0 && s.across[e] != wall && a.sub(at).cross(b.sub(at)) > 0 {
			next := cone{a, b, c.root, e, c.hops + 1}
			if firstA < 0 {
				next.from = a.lerp(b, firstA/(firstA-firstB))
			}
			if lastB < 0 {
				next.to = a.lerp(b, lastA/(lastA-lastB))
			}
			// Rounding can bend a straight side inwards, which would lead a thin cone back the way it came.
			if next.from.lerp(next.to, 0.5).sub(door).dot(inward) > 0 {
				s.seeEdge(next, poly)
			}
		}
		a, firstA, lastA = b, firstB, lastB
	}
}

// seeEdge goes on through a part of an edge of the polygon.
func (s *search) seeEdge(c cone, poly int32) {
	next := s.across[c.edge]
	if next == wall {
		return
	}
	cost, r := s.costOf(poly), &s.roots[c.root]
	if cost != s.costOf(next) {
		s.seeGates(c, poly)
		return
	}
	if c.from.sub(r.at).cross(c.to.sub(r.at)) <= 1e-12 {
		return
	}
	bound := r.cost + s.least*through(r.at, c.from, c.to, s.goal)
	if cost > s.least {
		at := r.at.vec()
		bound += (cost - s.least) * float64(at.OnSegment(c.from.vec(), c.to.vec()).Dist(at))
	}
	if bound <= s.rules.most {
		s.queue.push(bound, int32(len(s.cones)))
		s.cones = append(s.cones, c)
	}
}

func (s *search) seeGates(c cone, poly int32) {
	edge, along := min(c.edge, s.twin[c.edge]), c.to.sub(c.from)
	for i := s.gates.first[edge]; int(i) < len(s.gates.all) && s.gates.all[i].edge == edge; i++ {
		at := spotOf(s.gates.all[i].at)
		if t := at.sub(c.from).dot(along); t >= 0 && t <= along.dot(along) {
			s.work++
			s.reach(c.root, at, int32(len(s.vertices))+i, poly)
		}
	}
}

// seeCorner makes a root of a corner of the polygon, if a route from the given root could bend there.
func (s *search) seeCorner(index, corner, poly int32) {
	site := s.vertexAt[corner]
	v, r := &s.vertices[site], &s.roots[index]
	if site == r.site {
		return
	}
	if s.flood != nil {
		s.flood.costs[site] = min(s.flood.costs[site], r.cost+s.costOf(poly)*r.at.dist(spotOf(v.at)))
	}
	if !v.mixed || !s.rules.costs {
		if !v.juts {
			return
		}
		if !s.rules.slack && !v.grazedBy(spotOf(v.at).sub(r.at).unit().vec()) {
			return
		}
	}
	s.reach(index, spotOf(v.at), site, poly)
}

// reach adds a root that is seen from another across the polygon, unless its site has a better one.
func (s *search) reach(parent int32, at spot, site, poly int32) {
	cost := s.roots[parent].cost + s.costOf(poly)*at.dist(s.roots[parent].at)
	bound, index := cost+s.least*at.dist(s.goal), int32(len(s.roots))
	if bound > s.rules.most {
		return
	}
	if site == atGoal {
		s.rules.most = bound
	} else {
		if old := s.marks[site]; old.stamp == s.stamp && s.roots[old.root].cost <= cost+1e-7 {
			return
		}
		s.marks[site] = mark{s.stamp, index}
	}
	s.roots = append(s.roots, root{at, cost, parent, site, poly})
	s.queue.push(bound, ^index)
}

func spotOf(p geom.Vec2) spot { return spot{float64(p.X), float64(p.Z)} }
