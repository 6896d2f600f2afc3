package editor

import (
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
)

const (
	probeRadius = 0.17 // metres

	roundProbes   = 8_000 // triangles, as for points
	facetedProbes = 16_000
	mostProbes    = 36_000
	shadedAFrame  = 2_000 // probes; the others come in over the next frames
	roundFrom     = 8     // the radius on the screen from which a probe is a round ball
	discFrom      = 4     // once there is no room for balls
	facetedFrom   = 2.5
)

var disc = regular(6, 1.05, 0)

// drawProbes draws a white ball in each probe's light, and reports whether it had room for all that are in view.
func (s *survey) drawProbes(camera view.Camera, m *sketch.Marks) (whole bool) {
	l, before, shaded := s.lens(camera), len(m.Solids), 0
	for _, c := range inView(s.probes, camera) {
		for _, p := range c.items {
			depth, seen := l.depth(p.at)
			if !seen || s.shades[p.index] == nil && shaded >= shadedAFrame {
				continue
			}
			if s.shades[p.index] == nil {
				s.shades[p.index], shaded = new(s.Light.Shade(p.at)), shaded+1
			}
			drawn := (len(m.Solids) - before) / 3
			if drawn >= mostProbes {
				return false
			}
			l.probe(m, p.at, depth, s.shades[p.index], drawn)
		}
	}
	return true
}

func (l *lens) probe(m *sketch.Marks, at geom.Vec3, depth float32, shade *[27]float32, drawn int) {
	switch size := probeRadius * l.focal / depth; {
	case size >= 2*roundFrom && drawn < roundProbes:
		m.Sphere(at, probeRadius, 9, shade)
	case size >= roundFrom && drawn < roundProbes:
		m.Sphere(at, probeRadius, 6, shade)
	case size >= facetedFrom && drawn < facetedProbes:
		m.Sphere(at, probeRadius, 3, shade)
	default:
		facing := sketch.OnSphere(shade, l.eye.Sub(at).Unit())
		shape := speck
		if size >= discFrom {
			shape = disc
		}
		m.Solids = l.fan(m.Solids, at, max(size, smallestPoint)*depth/l.focal, shape, facing)
	}
}
