package recording

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// credible reports whether a tick's inputs could have come over the wire. The simulation takes that
// for granted, and a checksum only shows that a file is as somebody wrote it.
func credible(in *sim.Inputs) bool {
	ok := true
	for _, m := range in.Moves {
		ok = ok && m.Intent.Forward >= -math.MaxInt8 && m.Intent.Right >= -math.MaxInt8 && isView(0, m.Pitch, m.FOV)
	}
	for _, c := range in.Cameras {
		ok = ok && isPoint(c.Eye) && isView(c.Heading, c.Pitch, c.FOV)
	}
	for _, h := range in.Hosted {
		ok = ok && isPoint(h.Feet) && isPoint(h.Eye) && isView(h.Heading, h.Pitch, h.FOV)
	}
	for i := range in.Commands {
		ok = ok && in.Commands[i].By != 0 && protocol.Check(&in.Commands[i].Command) == nil
	}
	for _, q := range in.Questions {
		ok = ok && (q.Route == nil || protocol.Check(q.Route) == nil)
	}
	return ok
}

func isView(heading, pitch, fov float32) bool {
	return protocol.Check(&protocol.Camera{Heading: heading, Pitch: pitch, FOV: fov}) == nil
}

// isPoint allows for the wire's limit on each axis, from an origin that is as far off on the other side.
func isPoint(p geom.Vec3) bool { return p.Len() <= 4e9 }
