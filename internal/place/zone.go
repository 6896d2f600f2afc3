package place

import (
	"maps"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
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
