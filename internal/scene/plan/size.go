package plan

import (
	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
)

const simpler = "simplify the drawing, and leave out its furniture, hatching and lettering"

func checkCorners(source *scene.Source, features []*feature) error {
	corners := 0
	for _, f := range features {
		for _, ring := range f.rings {
			corners += len(ring)
		}
	}
	return source.Check(limit.PlanCorners, float64(corners), simpler)
}

// checkCrossings bounds what the outlines will be cut into, which may be as the square of their sides.
func checkCrossings(source *scene.Source, pieces []*piece) error {
	var sides overlay.Shape
	for _, p := range pieces {
		sides = append(sides, p.shape...)
	}
	if overlay.CrossMoreThan(sides, limit.Crossings.Most()) {
		return source.Errorf("%v", limit.Crossings.Passed(simpler))
	}
	return nil
}
