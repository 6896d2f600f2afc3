package plan

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/geom/overlay"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/geo"
	"github.com/throng-crowd/throng/internal/scene/sheet"
)

// frame takes a file's coordinates to the level's.
type frame struct {
	scale  float64
	origin r3.Vec
}

// upright returns a corner in metres, with Y up.
func (f frame) upright(p orb.Point, height float64) r3.Vec {
	return r3.Vec{X: p[0] * f.scale, Y: height * f.scale, Z: -p[1] * f.scale}
}

func (f frame) local(p orb.Point, height float64) r3.Vec {
	return r3.Sub(f.upright(p, height), f.origin)
}

func node(p r3.Vec) overlay.Point { return sheet.Node(p.X, p.Z) }

func scaleOf(settings scene.Settings) float64 {
	if settings.Scale == nil {
		return 1
	}
	return *settings.Scale
}

// frameOf centres the floors, and refuses a plan that is evidently not in metres.
func frameOf(source *scene.Source, features []*feature, settings scene.Settings) (frame, error) {
	f := frame{scale: scaleOf(settings)}
	if settings.Up != "" || settings.Flip != nil {
		source.Warnf(source.File.Place(), `"up" and "flip" mean nothing to a plan, whose corners are east, north and height; leave them out`)
	}
	bound, shortest, lowest := survey(features)
	if settings.Scale == nil {
		if err := checkUnits(source, bound, shortest); err != nil {
			return f, err
		}
	}
	across := f.scale * max(bound.Right()-bound.Left(), bound.Top()-bound.Bottom())
	if err := source.Check(limit.PlanExtent, across, `delete the stray corners, or set "scale" under "scene" in the world file`); err != nil {
		return f, err
	}
	centre := f.upright(bound.Center(), lowest)
	f.origin = r3.Vec{X: math.Round(centre.X) + 0, Y: math.Round(centre.Y) + 0, Z: math.Round(centre.Z) + 0} // adding zero turns −0 into 0
	return f, nil
}

// survey returns the box round the floors, their shortest side and their lowest corner.
func survey(features []*feature) (bound orb.Bound, shortest, lowest float64) {
	var corners orb.MultiPoint
	shortest, lowest = math.Inf(1), math.Inf(1)
	for _, f := range features {
		for i, ring := range f.rings {
			for j := 0; j < len(ring) && f.kind == floorKind; j++ {
				if corners, lowest = append(corners, ring[j]), min(lowest, f.heights[i][j]); j > 0 {
					shortest = min(shortest, planar.Distance(ring[j-1], ring[j]))
				}
			}
		}
	}
	return corners.Bound(), shortest, lowest
}

func checkUnits(source *scene.Source, bound orb.Bound, shortest float64) error {
	const cure = `set "scale": 0.001 (or 0.01 for centimetres) under "scene" in the world file, or "scale": 1 if it is meant so`
	width, depth := bound.Right()-bound.Left(), bound.Top()-bound.Bottom()
	long, short := max(width, depth), min(width, depth)
	switch {
	case geo.InDegrees(bound):
		return source.Errorf("it is only %.2g across, so it seems to be in longitude and latitude; export it in a projection that is in metres, such as UTM, "+
			"or for a map, as plain GeoJSON features whose coordinates are numbers", long)
	case shortest >= 5 && long > 2500 && short > 500:
		return source.Errorf("it measures %.0f × %.0f with no side under %.0f, so it seems to be in millimetres; %s", width, depth, shortest, cure)
	case shortest >= 5 && long > 600 && short > 150:
		source.Warnf(source.File.Place(), `it measures %.0f × %.0f m with no side under %.0f m; if it is in centimetres, set "scale": 0.01 under "scene" in the world file`,
			width, depth, shortest)
	}
	return nil
}
