package scenefile

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

const lowestSky = 50 // metres from its bottom to its top

// leaveOutSky removes a dome, a ball or a box that stands far off round the whole level. Left in, it would be
// the lowest and largest floor, keep out the sun, and make the level look flipped or in centimetres.
func leaveOutSky(source *scene.Source, s *scene.Scene, settings scene.Settings) {
	if s.Bounds().Size().Y < lowestSky {
		return
	}
	shells, byFace := shellsOf(s)
	top := slices.MaxFunc(shells, func(a, b *shell) int { return cmp.Compare(a.highest, b.highest) })
	var own []face
	var corners, rest []geom.Vec3
	for f := range solidFaces(s) {
		if byFace[0] == top {
			own, corners = append(own, f), append(corners, f.corners[:]...)
		} else {
			rest = append(rest, f.middle())
		}
		byFace = byFace[1:]
	}
	name := s.Meshes[top.mesh].Name
	if scene.NewRules(settings.Markup).For(name).Ignore != nil || !isSky(top, corners, rest) {
		return
	}
	for _, f := range own {
		clear(s.Meshes[f.mesh].Indices[3*f.index:][:3]) // a triangle of no area
	}
	source.Warnf(source.File.Place(), `%s seems to be a sky, and is left out; to say whether it should be, set "markup": {%q: {"ignore": true}} or false under "scene" in the world file`,
		partOf(name), cmp.Or(name, "*"))
}

// isSky reports whether a shell's corners lie on an ellipsoid, or on the upper half of one,
// that holds the rest of the level with room to spare and is not its floor.
func isSky(sky *shell, corners, rest []geom.Vec3) bool {
	box := geom.EmptyBox()
	for _, p := range corners {
		box = box.With(p)
	}
	size, middle := box.Size(), box.Min.Lerp(box.Max, 0.5)
	if len(rest) == 0 || min(size.X/2, size.Y, size.Z/2) < lowestSky {
		return false
	}
	// A dome is open underneath, and unlike a cone has corners on the way up.
	dome := math.Abs(sky.net.Y) > 0.5*sky.seen
	if dome {
		if !slices.ContainsFunc(corners, func(p geom.Vec3) bool { return geom.Abs(p.Y-middle.Y) < size.Y/3 }) {
			return false
		}
		middle.Y, size.Y = box.Min.Y, 2*size.Y
	}
	distances := func(points []geom.Vec3) (all []float64) {
		for _, p := range points {
			d := p.Sub(middle)
			all = append(all, float64(geom.Vec3{X: 2 * d.X / size.X, Y: 2 * d.Y / size.Y, Z: 2 * d.Z / size.Z}.Len()))
		}
		return all
	}
	skin := distances(corners)
	return slices.Min(skin) > 0.9*slices.Max(skin) && quantile(distances(rest), 0.8) < 0.8
}
