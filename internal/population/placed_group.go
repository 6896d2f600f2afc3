package population

import (
	"cmp"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/person"
	"github.com/throng-crowd/throng/internal/place"
	"github.com/throng-crowd/throng/internal/population/packing"
)

// checkGroup reports what a group asks of a placed population that it cannot give. The scope is the population's.
func (p *Placed) checkGroup(at diag.Scope, g *person.Group) {
	placeless := slices.ContainsFunc(g.With, func(m person.Member) bool { return m.In == nil })
	if p.In == nil && (g.Start == person.SamePlace || g.Start == person.Apart && placeless) {
		at.In("group", "start").Errorf(`to start %q, people need places; name them under "in"`, g.Start)
	}
}

// drawCompany decides who comes with each person. They take the ordinals after the last of those,
// so a population's own people are the same with a group and without. Leader is an index into people until they enter.
func (s *placedSource) drawCompany(w *World) {
	group := s.of.group
	var kinds []int
	for i := 0; group != nil && i < len(s.people); i++ {
		luck := s.stream(i, person.ForCompany)
		kinds = group.Draw(w.Catalog, &luck, kinds[:0])
		for _, kind := range kinds {
			a := s.people[i]
			a.Kind, a.Leader, a.Apart = kind, int32(i), group.Scattered()
			if a.Apart {
				ordinal := len(s.people) + len(s.company)
				forKind, forDelay := s.stream(ordinal, person.ForKind), s.stream(ordinal, person.ForDelay)
				a.Delay, a.Facing = s.Delay.Draw(&forDelay), geom.Facing(forKind.Between(0, 360*degree))
			}
			s.company = append(s.company, a)
		}
	}
}

// placesOfMembers returns where each kind of companion may start, by its NPC's name.
func (s *placedSource) placesOfMembers(w *World) (places map[string][]int32, ok bool) {
	places, ok = map[string][]int32{}, true
	for i, m := range s.of.group.With {
		if places[m.NPC] = s.places; m.In != nil {
			places[m.NPC] = w.Places.FindAll(s.at.In("group", "with").Index(i).In("in"), m.In)
			ok = ok && places[m.NPC] != nil
		}
	}
	return places, ok
}

// lot is companions who stand on the same ground.
type lot struct {
	packing.Group
	of  *placedSource
	who []int // into its company
}

// lots sorts the companions by their ground, which may depend on where the people stand.
func (s *placedSource) lots(w *World) (lots []lot) {
	if s.of.group == nil {
		return nil
	}
	places, ok := s.placesOfMembers(w)
	type key struct {
		npc   string
		place int32
	}
	index := map[key]int{}
	for i := 0; ok && i < len(s.company); i++ {
		a, ordinal := &s.company[i], len(s.people)+i
		kind, first := &w.Catalog.Kinds[a.Kind], s.people[a.Leader].At
		in := places[kind.Name]
		body := packing.Body{Radius: float32(kind.Radius), Luck: s.stream(ordinal, person.ForPlace)}
		k := key{kind.Name, -1}
		switch s.of.group.Start {
		case person.Together:
			body.Beside, k.npc = &first, ""
		case person.SamePlace, person.Apart:
			if len(in) == 0 {
				return nil // the mistake has been reported
			}
			luck := s.stream(ordinal, person.ForCompany)
			one, found := pickPlace(w.Places, in, first.Pos, s.of.group.Start == person.SamePlace, luck.Float64())
			if !found {
				s.at.In("group", "start").Errorf(`each %q is to start apart, but has no place other than the one in which the first of its group stands; `+
					`name more places under "in", or give it an "in" of its own`, kind.Name)
				return nil
			}
			in, k = []int32{one}, key{"", one}
		}
		if _, known := index[k]; !known {
			index[k], lots = len(lots), append(lots, lot{Group: groundOf(in, w), of: s})
		}
		l := &lots[index[k]]
		l.Bodies, l.who = append(l.Bodies, body), append(l.who, i)
	}
	return lots
}

// pickPlace draws, by their sizes, one of the places that hold a position, or one of those that do not.
func pickPlace(all *place.Map, among []int32, at geom.Vec3, holding bool, u float64) (chosen int32, ok bool) {
	sizes := make([]float64, len(among))
	for n, i := range among {
		if pl := &all.Places[i]; pl.Contains(at) == holding {
			size := pl.Bounds().Max.Sub(pl.Bounds().Min)
			sizes[n], ok = float64(size.X*size.Z), true
		}
	}
	if !ok && holding { // a close packing may leave somebody a hair outside
		return slices.MinFunc(among, func(a, b int32) int { return cmp.Compare(all.Places[a].Distance(at), all.Places[b].Distance(at)) }), true
	}
	return among[pick(sizes, u)], ok
}

// standCompany finds room for the companions, among those who have their spots.
func standCompany(w *World, sources []*placedSource, standing []packing.Group) {
	var lots []lot
	for _, s := range sources {
		lots = append(lots, s.lots(w)...)
	}
	if lots == nil {
		return
	}
	var groups []packing.Group
	for _, g := range standing {
		groups = append(groups, packing.Group{Bodies: g.Bodies, Fixed: true})
	}
	for _, l := range lots {
		groups = append(groups, l.Group)
	}
	if r := packing.Stand(w.Mesh, w.Start, groups); r != nil {
		l := lots[max(0, r.Group-len(standing))]
		l.of.at.In("group").Errorf(`only %d of %d companions fit in their place beside the others of %q; lower "count", or give them more room`,
			r.Fitted, len(l.who), l.of.of.name)
		return
	}
	for _, l := range lots {
		for n, i := range l.who {
			l.of.company[i].At = l.Bodies[n].At
		}
	}
}
