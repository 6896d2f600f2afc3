package export

import (
	"io"

	"github.com/throng-crowd/throng/internal/geom"
)

// obj writes the navmesh as faces, and the start, spawn points and probes as objects of points.
func (s source) obj(w io.Writer) error {
	out, next := printer{Writer: w}, uint32(1)
	out.printf("# Throng export, version 1. Metres, right-handed, Y up.\n")
	if s.scene.Credit != "" {
		out.printf("# %s\n", s.scene.Credit)
	}
	object := func(name string, positions []geom.Vec3) (first uint32) {
		out.printf("o %s\n", name)
		for _, p := range positions {
			out.printf("v %s\n", s.text(p, " "))
		}
		first, next = next, next+uint32(len(positions))
		return first
	}
	for _, part := range s.surfaces() {
		first := object(part.name, part.positions)
		for _, t := range part.triangles {
			out.printf("f %d %d %d\n", first+t[0], first+t[1], first+t[2])
		}
	}
	points := func(name string, positions []geom.Vec3) {
		if len(positions) > 0 {
			for i := object(name, positions); i < next; i++ {
				out.printf("p %d\n", i)
			}
		}
	}
	points("start", []geom.Vec3{s.Start.Pos})
	points("spawn_points", s.Points.Positions())
	probes := make([]geom.Vec3, len(s.Light.Probes))
	for i, p := range s.Light.Probes {
		probes[i] = p.At
	}
	points("light_probes", probes)
	return out.err
}
