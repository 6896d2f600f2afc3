package streetmap

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene/doors"
	"github.com/throng-crowd/throng/internal/scene/osm"
)

// The sizes of doors, in metres.
const (
	offWall    = 3   // how far from its building an entrance may be mapped
	doorstep   = 0.7 // from the wall to the door's place
	doorReach  = 4   // from there to ground that can be reached
	doorWidth  = 1.6
	doorHeight = 2.3
)

// porter gives buildings their doors.
type porter struct {
	*town
	land   *land
	names  *namer
	walls  *net[*building] // each with its building on its right
	listed []orb.Point     // the table's doors
}

func (t *town) markDoors(land *land, names *namer, rows []doors.Row) error {
	p := porter{town: t, land: land, names: names, walls: &net[*building]{frame: &t.frame}}
	t.houseAmenities()
	for _, b := range t.buildings {
		for _, s := range b.shape {
			if b.grounded() {
				p.walls.add(b, orb.LineString{t.plan(s.From), t.plan(s.To)})
			}
		}
	}
	for _, row := range rows {
		if err := p.addRow(row); err != nil {
			return err
		}
	}
	for f, at := range t.points {
		if isEntrance(f.Tags) {
			p.addEntrance(f, at)
		}
	}
	p.addMissing()
	return nil
}

func isEntrance(tags osm.Tags) bool {
	return (tags.Has("entrance") || tags.Is("building", "entrance")) && !tags.Is("entrance", "emergency", "garage") &&
		!tags.Is("railway", "subway_entrance") && !tags.Is("amenity", "parking_entrance") && !buried(tags) && onFootAccess(tags) != "no"
}

// addRow makes a door or a stop of a row of the user's table.
func (p *porter) addRow(row doors.Row) error {
	at := orb.Point{row.At.X, -row.At.Z}
	reached := false
	switch {
	case !p.box.Pad(float64(limit.MapExtent.Most())).Contains(at):
		origin := p.projection.Origin()
		return diag.Errorf(row.Place, "%q is far from the map, which is round longitude %g and latitude %g; check its row, and that the columns are not swapped",
			row.Name, origin[0], origin[1])
	case row.Kind == doors.Door:
		p.listed = append(p.listed, at)
		reached = p.addDoor(at, func(*building) string { return row.Name }, []string{row.Building})
	default:
		if at, reached = p.land.snap(at, stopReach); reached {
			p.addPlace(row.Name, row.Kind, at, orb.Point{0, 1}, []string{row.Building})
		}
	}
	if !reached {
		p.source.Warnf(row.Place, `nobody can reach the %s %q, and it was left out; move it to open ground within the map's "bounds"`, row.Kind, row.Name)
	}
	return nil
}

// addEntrance makes a door of an entrance that is at a wall, or that has a ref. Any other is a gate, or is indoors.
// One that the table has too is left to the table.
func (p *porter) addEntrance(f *osm.Feature, at orb.Point) {
	wall, _, walled := p.walls.nearest(at, offWall)
	if !walled && (f.Tags["ref"] == "" || indoors(f.Tags)) || slices.ContainsFunc(p.listed, func(q orb.Point) bool { return distance(at, q) < doorWidth }) {
		return
	}
	name := func(b *building) string {
		if b == nil {
			return p.names.next(f.Tags["ref"] + " door")
		}
		return p.names.next(cmp.Or(b.label(), f.Tags["ref"], addressOf(b.Tags), b.ID) + " door")
	}
	if !p.addDoor(at, name, p.ownRefs(f, wall.of), f.ID) {
		p.doubts.add(cutOffDoor, f, f.Tags["ref"])
	}
}

// addDoor puts a door before the nearest wall, if there is one, and reports whether it can be reached.
func (p *porter) addDoor(at orb.Point, name func(*building) string, refs []string, tags ...string) bool {
	wall, foot, walled := p.walls.nearest(at, offWall)
	outwards := orb.Point{0, 1}
	if walled {
		outwards = left(wall.direction())
		at, wall.of.refs, tags = moved(foot, outwards, doorstep), append(wall.of.refs, refs...), append(tags, wall.of.tags()...)
	}
	step, ok := p.land.snap(at, doorReach)
	if !ok {
		return false
	}
	if p.addPlace(name(wall.of), doors.Door, step, outwards, slices.Concat(refs, tags)); walled {
		p.hang(wall, foot)
	}
	return true
}

// addMissing gives each building with no door one, in the wall that is nearest to a path.
func (p *porter) addMissing() {
	paths := p.netOf((*way).walked)
	var given, without []string
	for _, b := range p.buildings {
		if b.hasDoor || !b.grounded() {
			continue
		}
		wall, foot, ok := p.bestWall(b, paths)
		if !ok {
			if without = append(without, b.ID); b.label() != "" {
				p.doubts.add(cutOffBuilding, b.Feature, b.label())
			}
			continue
		}
		outwards := left(wall.direction())
		label := cmp.Or(b.label(), cmp.Or(b.refs...), addressOf(b.Tags), b.ID)
		p.addPlace(p.names.next(label+" door"), "door", moved(foot, outwards, doorstep), outwards, slices.Concat(b.tags(), b.refs))
		p.hang(wall, foot)
		given = append(given, b.ID)
	}
	p.note("had no door that can be reached, and got one in the wall nearest to a path", given)
	p.note("cannot be reached at any wall, and got no door", without)
}

func (t *town) note(what string, buildings []string) {
	if n := len(buildings); n > 0 {
		t.draft.Map.Notes = append(t.draft.Map.Notes, fmt.Sprintf("%d of the %d buildings %s: %s", n, len(t.buildings), what, listed(buildings)))
	}
}

func (p *porter) bestWall(b *building, paths *net[*way]) (best strand[*building], foot orb.Point, found bool) {
	const far = 40 // metres from a path
	least := math.Inf(1)
	for _, s := range b.shape {
		wall := strand[*building]{b, p.plan(s.From), p.plan(s.To)}
		length := distance(wall.a, wall.b)
		middle := moved(wall.a, wall.direction(), length/2)
		step, score := moved(middle, left(wall.direction()), doorstep), float64(far)
		if _, at, ok := paths.nearest(step, far); ok {
			score = distance(step, at)
		}
		if score -= min(length, far) / 10; length < 2*doorWidth {
			score += far
		}
		if score >= least {
			continue
		}
		if _, ok := p.land.snap(step, 0); ok {
			best, foot, least, found = wall, middle, score, true
		}
	}
	return best, foot, found
}

// hang draws a door on a wall.
func (p *porter) hang(wall strand[*building], foot orb.Point) {
	const proud = 0.04
	wall.of.hasDoor = true
	length, along := distance(wall.a, wall.b), wall.direction()
	width := min(doorWidth, length)
	start := max(0, min(length-width, distance(wall.a, foot)-width/2))
	from := moved(moved(wall.a, along, start), left(along), proud)
	p.part(doorLook).wall(from, moved(from, along, width), 0, doorHeight, [2]float32{0, 1}, [2]float32{1, 0})
}
