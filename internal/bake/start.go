package bake

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/spawnpoint"
)

// startReach lets a start be given at eye height, or against a wall.
var startReach = navmesh.Reach{Across: 2, Vertical: 2}

// StartError is the mistake of a "start" that is not on the navmesh.
type StartError struct{ *diag.Problem }

// Unwrap returns the problem.
func (e StartError) Unwrap() error { return e.Problem }

// start takes the world's start, or else the level's marker, or else the default.
func (j *job) start() error {
	j.usual = spawnpoint.DefaultStart(j.Scene, j.Mesh, j.Solids)
	start, found := j.markedStart()
	if given := j.world.Start; given != nil {
		p := geom.Local(given.Vec(), j.Origin)
		if start, found = j.Mesh.Nearest(p, startReach); !found {
			return StartError{diag.Errorf(placeOf(j.world, "start"), `the start is not on a floor; %s, or leave "start" out`, j.suggestStart(p))}
		}
	}
	if !found {
		start = j.usual
	}
	j.Start = start
	j.Report.Start = j.World(start.Pos)
	j.Report.Floors = j.floors()
	j.warnOfSmallStart()
	j.warnOfNarrowGaps()
	j.noteWater()
	return nil
}

func (j *job) markedStart() (navmesh.Point, bool) {
	i := slices.IndexFunc(j.Scene.Markers, func(m scene.Marker) bool { return m.Kind == scene.StartMarker })
	if i < 0 || j.world.Start != nil {
		return navmesh.Point{}, false
	}
	p := j.Scene.Markers[i].At
	start, ok := j.Mesh.Nearest(p, startReach)
	if !ok {
		j.warnf(j.world.Level.Place(), "the start marker is not on a floor, and was passed over; %s", j.suggestStart(p))
	}
	return start, ok
}

// suggestStart prefers the default start's floor, since the floor nearest to a stray point is often a roof.
func (j *job) suggestStart(p geom.Vec3) string {
	usual := j.usual
	far := p.Dist(usual.Pos)
	if near, ok := j.Mesh.NearestIn(j.Mesh.Component(usual), p, navmesh.Reach{Across: far, Vertical: far}); ok {
		usual = near
	}
	return "move it, say to " + show(j.World(usual.Pos))
}

func (j *job) warnOfSmallStart() {
	const cramped = 25 // m²
	parts := j.Mesh.Components()
	own, usual := parts[j.Mesh.Component(j.Start)], parts[j.Mesh.Component(j.usual)]
	if own.Area < cramped && usual.Area > 10*own.Area {
		j.warnf(placeOf(j.world, "start"), "only %.1f m² can be reached from the start; there are %.0f m² round %s",
			own.Area, usual.Area, show(j.World(usual.Centre.Pos)))
	}
}

func (j *job) warnf(at diag.Place, format string, args ...any) {
	j.Report.Warnings = append(j.Report.Warnings, &diag.Problem{Place: at, Message: fmt.Sprintf(format, args...), Warning: true})
}

func show(p [3]float64) string { return fmt.Sprintf("[%.2f, %.2f, %.2f]", p[0], p[1], p[2]) }

// floors lists the start's floor, and then from the largest the others that are not inside a solid.
func (j *job) floors() []Floor {
	all, own := j.Mesh.Components(), int(j.Mesh.Component(j.Start))
	floors := []Floor{j.floor(all[own])}
	for i, buried := range spawnpoint.Buried(j.Mesh, j.Solids) {
		if i != own && !buried {
			floors = append(floors, j.floor(all[i]))
		}
	}
	slices.SortStableFunc(floors[1:], func(a, b Floor) int { return cmp.Compare(b.Area, a.Area) })
	return floors
}

func (j *job) floor(c navmesh.Component) Floor {
	return Floor{
		Area: float64(geom.Floor(c.Area*10+0.5)) / 10,
		At:   j.World(c.Centre.Pos),
		Low:  j.World(geom.Vec3{Y: c.Low})[1],
		High: j.World(geom.Vec3{Y: c.High})[1],
	}
}
