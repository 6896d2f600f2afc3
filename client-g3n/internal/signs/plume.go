package signs

import (
	"image/color"
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

const (
	mostPlumes = 1500 // flames and puffs in a frame
	plumeRange = 250  // metres
	puffShare  = 0.3  // of the squares, since one puff is several wide
)

// drawPlumes raises flames and clouds, by which a hazard is seen from eye level and over a crowd's heads.
// Each square has its own chance, so the same ones burn from frame to frame.
func drawPlumes(hazards []*hazard, camera view.Camera, seconds float64, into *sketch.Marks) {
	frustum, inView := camera.Frustum(), 0
	visit := func(do func(h *hazard, i int)) {
		for _, h := range hazards {
			for i := range h.squares {
				if at := h.squares[i].centre; (h.look.flames || h.look.cloud > 0) && at.Dist(camera.Eye) < plumeRange && frustum.Sphere(at, 3+2*h.size) {
					do(h, i)
				}
			}
		}
	}
	visit(func(*hazard, int) { inView++ })
	share := min(mostPlumes/float32(max(inView, 1)), 1)
	right, up, _ := camera.Axes()
	visit(func(h *hazard, i int) {
		r, s := rng.New(uint64(i)), &h.squares[i]
		chance, foot := r.Float32(), s.centre.Lerp(s.corners[int(4*r.Float32())%4], r.Float32())
		_, age := math.Modf(r.Float64() + seconds*(0.8+0.4*r.Float64())*pulse(h.look))
		switch {
		case h.look.flames && chance < share:
			flame(foot, right, min(h.size, 1.5), float32(age), into)
		case !h.look.flames && chance < share*puffShare:
			// It thins out near the eye, or a few would hide everything from whoever stands in it.
			density := h.look.cloud * min(foot.Dist(camera.Eye)/6, 1)
			puff(foot, right, up, 0.7+h.size, float32(age), alpha(h.look.floor, density), into)
		}
	})
}

// pulse returns how many plumes a square sends up in a second.
func pulse(l look) float64 {
	if l.flames {
		return 1.3
	}
	return 0.2
}

// swell goes from zero to one and back, as a plume's age goes from zero to one.
func swell(age float32) float32 { return 4 * age * (1 - age) }

func flame(foot, right geom.Vec3, size, age float32, into *sketch.Marks) {
	height := (0.6 + size) * (0.45 + 0.75*age)
	belly, side := foot.Add(geom.Vec3{Y: 0.28 * height}), right.Scale(0.42*size*(1.1-0.5*age))
	tip := foot.Add(geom.Vec3{Y: height}).Add(side.Scale(age - 0.5))
	core := sketch.Vertex{At: foot, Color: alpha(color.NRGBA{R: 255, G: 240, B: 130}, swell(age))}
	top := sketch.Vertex{At: tip, Color: alpha(color.NRGBA{R: 235, G: 50, B: 10}, 0.55*swell(age))}
	for _, edge := range [...]geom.Vec3{belly.Add(side), belly.Sub(side)} {
		into.Triangles = append(into.Triangles, core, sketch.Vertex{At: edge, Color: alpha(color.NRGBA{R: 255, G: 140, B: 20}, 0.85*swell(age))}, top)
	}
}

func puff(foot, right, up geom.Vec3, radius, age float32, tint color.NRGBA, into *sketch.Marks) {
	const corners = 7
	middle := sketch.Vertex{At: foot.Add(geom.Vec3{Y: 0.4 + 1.5*age}), Color: alpha(tint, float32(tint.A)/255*swell(age))}
	rim := func(i int) sketch.Vertex {
		way := geom.Facing(2 * math.Pi * float32(i) / corners).Scale(radius * (0.6 + 0.6*age))
		return sketch.Vertex{At: middle.At.Add(right.Scale(way.X)).Add(up.Scale(way.Z)), Color: alpha(tint, 0)}
	}
	for i := range corners {
		into.Triangles = append(into.Triangles, middle, rim(i), rim(i+1))
	}
}
