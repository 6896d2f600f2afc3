package place

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// draft is all that the world and the markers say of one place, before it meets the navmesh.
type draft struct {
	Settings
	name    string
	at      diag.Scope
	written bool // in the world, rather than by markers alone

	points []geom.Vec3
	slots  []pose
	route  []geom.Vec3
}

type pose struct {
	at   geom.Vec3
	face geom.Vec2
}

// gather drafts every place. What the world says of a place replaces what its markers do, key by key.
func gather(at diag.Scope, settings map[string]Settings, level Level) map[string]*draft {
	drafts := map[string]*draft{}
	markers := slices.Clone(level.Markers)
	slices.SortStableFunc(markers, func(a, b scene.Marker) int { return a.Order - b.Order })
	for name, s := range settings {
		drafts[name] = &draft{Settings: s, name: name, at: at.In(name), written: true}
	}
	for _, marker := range markers {
		if marker.Kind == scene.StartMarker {
			continue
		}
		if drafts[marker.Name] == nil {
			drafts[marker.Name] = &draft{name: marker.Name, at: at}
		}
		drafts[marker.Name].addMarker(marker)
	}
	for _, d := range drafts {
		d.addSettings(level)
	}
	return drafts
}

func (d *draft) addMarker(m scene.Marker) {
	d.addExtras(m.Extras)
	if m.Kind == scene.PatrolMarker {
		d.route = append(d.route, m.At)
		return
	}
	if m.Kind == scene.SeatMarker {
		d.Kind = cmp.Or(d.Kind, Seat)
	}
	d.points = append(d.points, m.At)
	d.slots = append(d.slots, pose{m.At, geom.Facing(m.Heading)})
}

func (d *draft) addExtras(extras map[string]any) {
	if kind, _ := extras["kind"].(string); d.Kind == "" && kind != "" {
		if slices.Contains(kinds, kind) {
			d.Kind = kind
		} else {
			d.at.Warnf("the level's marker %q has an %s", d.name, diag.Unknown("kind", kind, kinds))
		}
	}
	if radius, _ := extras["radius"].(float64); d.Radius == nil && radius > 0 {
		d.Radius = new(min(radius, 1000))
	}
	if attraction, ok := extras["attraction"].(float64); ok && d.Attraction == nil {
		d.Attraction = new(max(-1000, min(attraction, 1000)))
	}
	if text, _ := extras["area"].(string); d.Area.Empty() && d.At == nil && text != "" {
		if err := d.Area.UnmarshalText([]byte(text)); err != nil {
			d.at.Warnf("the area of the level's marker %q was passed over: %v", d.name, err)
		}
	}
	d.Tags = slices.Clip(d.Tags) // the settings' own list must not grow
	switch tags := extras["tags"].(type) {
	case string: // Blender's custom properties have no lists of text
		d.Tags = append(d.Tags, strings.Fields(strings.ReplaceAll(tags, ",", " "))...)
	case []any:
		for _, tag := range tags {
			d.Tags = append(d.Tags, fmt.Sprint(tag))
		}
	}
}

func (d *draft) addSettings(level Level) {
	local := func(p config.Point) geom.Vec3 { return geom.Local(p.Vec(), level.Origin) }
	if d.At != nil {
		d.points, d.slots = []geom.Vec3{local(*d.At)}, []pose{{at: local(*d.At)}}
	}
	if len(d.Slots) > 0 {
		d.slots = nil
	}
	for _, slot := range d.Slots {
		p := pose{at: local(slot.At)}
		if towards := cmp.Or(slot.Face, d.At); towards != nil {
			p.face = local(*towards).Sub(p.at).Flat().Unit()
		}
		d.slots = append(d.slots, p)
	}
	if len(d.Route) > 0 {
		d.route = nil
	}
	for _, p := range d.Route {
		d.route = append(d.route, local(p))
	}
	d.Kind = cmp.Or(d.Kind, d.evidentKind())
	if d.Kind == Stall && d.Queue == nil && len(d.slots) > 0 {
		d.Queue = new(config.Defaults[QueueLayout]())
	}
	if len(d.points) == 0 {
		for _, slot := range d.slots {
			d.points = append(d.points, slot.at)
		}
		d.points = append(d.points, d.route...)
	}
}

func (d *draft) evidentKind() string {
	switch {
	case d.Queue != nil:
		return Stall
	case !d.Area.Empty():
		return Area
	case len(d.route) > 0 && len(d.slots) == 0:
		return Route
	}
	return POI
}

// fault reports something wrong with the place, at one of its keys if the world has that key.
func (d *draft) fault(key, format string, args ...any) {
	if d.written {
		d.at.In(key).Errorf(format, args...)
	} else {
		d.at.Warnf("in the level's markers: "+format, args...)
	}
}

// firstWritten returns the first of the keys that the world has for the place, or "". A fault that
// follows from a mistaken value is reported at that value, where it counts as the same mistake.
func (d *draft) firstWritten(keys ...string) string {
	for _, key := range keys {
		if d.at.In(key).Place() != d.at.Place() {
			return key
		}
	}
	return ""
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
