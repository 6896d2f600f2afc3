package crowd

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"weak"

	"github.com/throng-crowd/throng/internal/navmesh"
)

// View is the level as somebody believes it to be: with some of its zones closed. Routes obey a body's view,
// and movement the real closures, so a view may both lack a closure and shun a zone that is only dangerous.
type View struct {
	mesh *navmesh.Mesh

	// What has been searched for in it, by the weak pointer to a [Destination] or a [Trail].
	mutex    sync.RWMutex
	searched map[any]*search
}

// search is done once, by whoever first needs it. Its result does not depend on who that is.
type search struct {
	once  sync.Once
	gone  func() bool // whether nobody can ask for it again
	field *navmesh.Field
	route []navmesh.Point
}

func newView(m *navmesh.Mesh) *View { return &View{mesh: m, searched: map[any]*search{}} }

// Mesh returns the mesh with the view's zones closed.
func (v *View) Mesh() *navmesh.Mesh { return v.mesh }

func searchFor[T any](v *View, of weak.Pointer[T]) *search {
	v.mutex.RLock()
	s := v.searched[of]
	if v.mutex.RUnlock(); s != nil {
		return s
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.searched[of] == nil {
		v.searched[of] = &search{gone: func() bool { return of.Value() == nil }}
	}
	return v.searched[of]
}

// View returns the view of somebody who keeps out of exactly those zones. All who hold it share its searches.
// Making one copies the mesh, so keep it for as long as it is of use.
func (c *Crowd) View(zones []int) *View {
	if len(zones) == 0 {
		return c.open
	}
	key := fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(zones))))
	v := c.views[key].Value()
	if v == nil {
		v = newView(c.mesh.SharedClosing(zones))
		c.views[key] = weak.Make(v)
	}
	return v
}

// SetView gives a body a view, and has it look for a new route. With nil, as at first, it knows of every closure.
func (c *Crowd) SetView(slot int32, v *View) {
	if w := &c.walkers[slot]; w.view != v {
		w.view = v
		w.reconsider()
	}
}

// ViewOf returns what [Crowd.SetView] last gave a body.
func (c *Crowd) ViewOf(slot int32) *View { return c.walkers[slot].view }

// from returns the view in which a route starts at p: whoever is inside a closed zone may walk out.
func (c *Crowd) from(v *View, p navmesh.Point) *View {
	if v == nil {
		v = c.real
	}
	if v.mesh.Closed(p) {
		return c.open
	}
	return v
}

// chart returns the mesh over which a body finds its way.
func (c *Crowd) chart(w *walker) *navmesh.Mesh { return c.from(w.view, w.at).mesh }

// meshOf returns the mesh on which a body moves.
func (c *Crowd) meshOf(w *walker) *navmesh.Mesh { return c.mesh.For(w.at) }

// Mesh returns the mesh with the closures as they stand.
func (c *Crowd) Mesh() *navmesh.Mesh { return c.mesh }

// SetClosed makes the crowd obey an overlay of its mesh, from [navmesh.Mesh.Closing].
// Everybody who has no view of their own looks for a new route.
func (c *Crowd) SetClosed(overlay *navmesh.Mesh) {
	if overlay.Open() != c.mesh.Open() {
		panic("crowd: SetClosed with an overlay of another mesh")
	}
	if c.mesh, c.real = overlay, c.open; overlay != c.open.mesh {
		c.real = newView(overlay)
	}
	for slot := range c.walkers {
		if w := &c.walkers[slot]; w.view == nil {
			w.reconsider()
		} else {
			w.walls = wallCache{}
		}
	}
}

// reconsider makes a body forget the walls and the way that it knew.
func (w *walker) reconsider() {
	w.walls = wallCache{}
	switch w.stage {
	case Walking:
		w.lost, w.best, w.stalled = true, 0, 0
	case Unreachable:
		w.stage = unplanned
	}
}

// tidy lets go of the searches for destinations and trails that a reload has dropped.
func (c *Crowd) tidy() {
	maps.DeleteFunc(c.views, func(_ string, v weak.Pointer[View]) bool { return v.Value() == nil })
	views := []*View{c.open, c.real}
	for _, v := range c.views {
		views = append(views, v.Value())
	}
	for _, v := range views {
		if v != nil {
			maps.DeleteFunc(v.searched, func(_ any, s *search) bool { return s.gone() })
		}
	}
}

// ZoneAhead reports whether a body's route enters a zone within so many metres, at a spot that no wall hides from it.
func (c *Crowd) ZoneAhead(slot int32, metres float32, zone int) bool {
	w, open := &c.walkers[slot], c.open.mesh
	if !w.intent.Go || w.stage != Walking {
		return false
	}
	from := w.at
	for _, corner := range c.paths[slot].corners[w.next:w.count] {
		leg := corner.at.Sub(from.Pos.Flat())
		if entry, ok := open.Enters(from, from.Pos.Flat().Add(leg.Limit(metres)), zone); ok {
			return from == w.at || open.Sees(w.at, entry)
		}
		if from, metres = c.point(corner), metres-leg.Len(); metres <= 0 {
			break
		}
	}
	return false
}
