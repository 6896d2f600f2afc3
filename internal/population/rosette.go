package population

import (
	"math"

	"github.com/throng-crowd/throng/internal/geom"
)

// rosette is steps that fill a disc of 1.5 m evenly, the shortest first.
var rosette = func() (steps [48]geom.Vec2) {
	const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)
	for i := range steps {
		steps[i] = geom.Facing(float32(i) * goldenAngle).Scale(1.5 * geom.Sqrt(float32(i+1)/float32(len(steps))))
	}
	return steps
}()
