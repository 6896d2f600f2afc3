package bake

import (
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/internal/scene"
)

// warnOfNarrowGaps tells of rooms that look open from the start's floor, but whose way in the navmesh has closed.
func (j *job) warnOfNarrowGaps() {
	const smallestRoom = 4 // m²
	if j.Scene.Map != nil {
		return // its gaps are accidents of drawing, and its reader reports the doors that are cut off
	}
	parts, own := j.Mesh.Components(), j.Mesh.Component(j.Start)
	found := make([]bool, len(parts))
	var area, largest float32
	var example geom.Vec3
	tries := 200_000 // 40 km of wall; a city of hollow blocks has far more
	for poly := int32(0); int(poly) < j.Mesh.Polys() && tries > 0; poly++ {
		part := j.Mesh.Poly(poly).Component
		if part == own || found[part] || parts[part].Area < smallestRoom {
			continue
		}
		if gap, ok := j.gapFrom(poly, &tries); ok {
			found[part], area = true, area+parts[part].Area
			if parts[part].Area > largest {
				largest, example = parts[part].Area, gap
			}
		}
	}
	if area == 0 {
		return
	}
	s := j.world.Navmesh
	cure := fmt.Sprintf(`set "radius": %.2g under "navmesh" in the world file`, j.Mesh.Inset()*2/3)
	if s.Cell > 0.05 {
		cure = `leave "cell" out of "navmesh", or lower its "radius"`
	}
	j.warnf(placeOf(j.world, "navmesh"), "%.0f m² of floor cannot be reached through gaps too narrow for the navmesh, as at %s; to open them, %s",
		area, show(j.World(example)), cure)
}

// gapFrom returns the middle of a short way, from a polygon's wall to the start's floor, that a thinner body could walk.
// It counts down its tries.
func (j *job) gapFrom(poly int32, tries *int) (geom.Vec3, bool) {
	const stride = 0.2 // m
	p, own := j.Mesh.Poly(poly), j.Mesh.Component(j.Start)
	reach := navmesh.Reach{Across: 4*j.Mesh.Inset() + 0.3, Vertical: float32(j.world.Navmesh.Climb)}
	for i, a := range p.Corners {
		if p.Neighbours[i] >= 0 {
			continue
		}
		b := p.Corners[(i+1)%len(p.Corners)]
		middle := a.Lerp(b, 0.5)
		if _, near := j.Mesh.NearestIn(own, middle.At(j.Mesh.Height(poly, middle)), navmesh.Reach{Across: reach.Across + a.Dist(middle), Vertical: 1.5}); !near {
			continue
		}
		for along := float32(0); along < a.Dist(b); along += stride {
			*tries--
			at := a.Lerp(b, along/a.Dist(b))
			from := at.At(j.Mesh.Height(poly, at))
			if to, ok := j.Mesh.NearestIn(own, from, reach); ok && j.squeezes(from, to.Pos) {
				return from.Lerp(to.Pos, 0.5), true
			}
		}
	}
	return geom.Vec3{}, false
}

// squeezes reports whether there is floor all the way between two points, and room for three quarters of the radius.
func (j *job) squeezes(from, to geom.Vec3) bool {
	const steps = 12
	s := j.world.Navmesh
	radius, climb, height := 0.75*float32(s.Radius), float32(s.Climb), float32(s.Height)
	if _, walled := j.Solids.Cast(from.Add(geom.Vec3{Y: height / 2}), to.Sub(from).Unit(), from.Dist(to)); walled {
		return false
	}
	for i := range steps {
		feet := from.Lerp(to, (float32(i)+0.5)/steps)
		ground, ok := j.Solids.Cast(feet.Add(geom.Vec3{Y: height}), geom.Vec3{Y: -1}, height+climb/2)
		if !ok || ground.At.Y > feet.Y+climb/2 || j.Scene.Meshes[ground.Mesh].Unwalkable {
			return false
		}
		for y := climb + radius; y < height-radius; y += max(radius, height/16) {
			if j.Solids.Touches(feet.Add(geom.Vec3{Y: y}), radius) {
				return false
			}
		}
	}
	return true
}

// noteWater tells how to keep people off a large, level, plain blue mesh that they can reach. It may as well be a floor.
func (j *job) noteWater() {
	own := j.Mesh.Component(j.Start)
	under := map[int]float32{} // area, by mesh
	for poly := range int32(j.Mesh.Polys()) {
		if p := j.Mesh.Poly(poly); p.Component == own && p.Area > 1 {
			at := p.Corners[0].Lerp(p.Corners[len(p.Corners)/2], 0.5)
			if hit, ok := j.Solids.Cast(at.At(j.Mesh.Height(poly, at)+0.2), geom.Vec3{Y: -1}, 0.4); ok {
				under[hit.Mesh] += p.Area
			}
		}
	}
	for i := range j.Scene.Meshes {
		if m := &j.Scene.Meshes[i]; under[i] > j.Mesh.Components()[own].Area/3 && looksLikeWater(m, j.Scene.Materials[m.Material]) {
			j.Report.Notes = append(j.Report.Notes, fmt.Sprintf(
				`people walk on the flat blue mesh %q; if it is water, set "markup": {%[1]q: {"walkable": false}} under "scene" in the world file`, m.Name))
		}
	}
}

func looksLikeWater(m *scene.Mesh, material scene.Material) bool {
	sloped := slices.ContainsFunc(m.Positions, func(p geom.Vec3) bool { return geom.Abs(p.Y-m.Positions[0].Y) > 0.01 })
	c := material.Color
	return m.Name != "" && m.Cost == 0 && !sloped && c[2] > 2*c[0] && c[2] >= c[1]
}
