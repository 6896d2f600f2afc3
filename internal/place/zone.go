package place

import (
	"maps"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

// Zones returns the ground of each place that has one of the names, tags or kinds, in the order of
// the places' own names, which it also returns. It needs no navmesh, since one is cut along them.
func Zones(settings map[string]Settings, level Level, called []string) (names []string, zones []navmesh.Zone) {
	if len(called) == 0 {
		return nil, nil
	}
	drafts := gather(diag.NewScope(new(diag.List), nil), settings, level)
	for _, name := range slices.Sorted(maps.Keys(drafts)) {
		d := drafts[name]
		if slices.ContainsFunc(d.aliases(), func(alias string) bool { return slices.Contains(called, alias) }) {
			r := d.region(level.Origin)
			box := r.Bounds()
			names, zones = append(names, name), append(zones, navmesh.Zone{Rings: r.Rings(), Low: box.Min.Y, High: box.Max.Y})
		}
	}
	return names, zones
}

func (d *draft) aliases() []string {
	return slices.Compact(slices.Sorted(slices.Values(append([]string{d.name, d.Kind}, d.Tags...))))
}

// region returns the ground that the draft covers, as far as that is known without the navmesh.
func (d *draft) region(origin r3.Vec) region {
	if !d.Area.Empty() {
		return areaRegion(d.Area, d.Heights, origin)
	}
	r := region{centres: d.points, radius: defaultRadius}
	if d.Radius != nil {
		r.radius = float32(*d.Radius)
	}
	return r
}

// IsArea reports whether the place is an area, rather than circles round points.
func (r *region) IsArea() bool { return !r.area.Empty() }

// Rings returns the place's outlines and those of its holes, each without its first corner repeated.
func (r *region) Rings() (rings [][]geom.Vec2) {
	const corners = 16 // of a circle
	for _, polygon := range r.area.Polygons() {
		for _, ring := range polygon {
			rings = append(rings, r.local(ring))
		}
	}
	for _, centre := range r.centres {
		rings = append(rings, geom.Circle(centre.Flat(), r.radius, corners))
	}
	return rings
}

func (r *region) local(ring orb.Ring) (corners []geom.Vec2) {
	for _, p := range ring[:len(ring)-1] {
		corners = append(corners, geom.FromPlan(p, r.origin))
	}
	return corners
}
