package lightprobe

import (
	"gonum.org/v1/gonum/spatial/r3"
)

// receiver sums the light that arrives at a point on a surface, or at a probe.
type receiver struct {
	at     r3.Vec
	normal r3.Vec // of the surface
	sh     *SH    // set for a probe, which faces every way

	irradiance RGB
	unshadowed float64 // what the mean of irradiance would be if nothing were in the way
}

// facing returns the share of light from a direction that the receiver takes.
func (r *receiver) facing(from r3.Vec) float64 {
	if r.sh != nil {
		return 1
	}
	return r3.Dot(r.normal, from)
}

// take adds light from a direction, unless something stands between the receiver and the point until.
func (t *tracer) take(r *receiver, from r3.Vec, until float64, light RGB) {
	light = light.scaled(r.facing(from))
	if !(light.mean() > 0) {
		return
	}
	r.unshadowed += light.mean()
	if until > 0 && t.Geometry.Blocked(r.at, along(r.at, from, until)) {
		return
	}
	r.irradiance = r.irradiance.plus(light)
	if r.sh != nil {
		r.sh.add(from, light)
	}
}

// sunlight adds the light of the suns.
func (t *tracer) sunlight(r *receiver) {
	const beyondAll = 1e5 // metres
	for _, sun := range t.Suns {
		t.take(r, r3.Scale(-1, unit(sun.Direction)), beyondAll, sun.Irradiance)
	}
}

// lamplight adds the light of the lamps within whose reach the receiver lies.
func (t *tracer) lamplight(r *receiver) {
	for _, list := range [...][]*lamp{t.lamps.everywhere, t.lamps.cells[cellOf(r.at, lampCell)]} {
		for _, l := range list {
			if offset := r3.Sub(l.At, r.at); r3.Norm2(offset) < l.reach*l.reach {
				t.takeLamp(r, l, 1-l.farShare(length(offset)))
			}
		}
	}
}

func (t *tracer) takeLamp(r *receiver, l *lamp, weight float64) {
	offset := r3.Sub(l.At, r.at)
	d, towards := length(offset), unit(offset)
	t.take(r, towards, d-max(l.Housing, lift), l.Intensity.scaled(weight*l.arriving(towards, d)))
}
