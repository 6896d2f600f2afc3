package ground

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

func TestSquaresMakeOneShape(t *testing.T) {
	fill, rim := Squares([]orb.Point{{10.3, 5}, {10.8, 5}, {10.3, 5.5}, {10.8, 5}}, 0.5)
	area := 0.0
	for _, rectangle := range fill {
		area += planar.Area(orb.Ring(rectangle))
	}
	if length := planar.Length(orb.MultiLineString(rim)); math.Abs(area-0.75) > 1e-9 || math.Abs(length-4) > 1e-9 {
		t.Errorf("an L of three squares has the area %v and the rim %v", area, length)
	}
}
