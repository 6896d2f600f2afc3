package scenefile

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/scene"
)

// lying returns the axis that is vertical, and a finding if that is not Y. The level has already been turned by the setting up.
func (v *survey) lying(up string) (int, *finding) {
	for _, axis := range []int{axisZ, axisX} {
		sign, sure := v.sheetFacing(axis), true
		if sign == 0 {
			sign, sure = v.slabFacing(axis)
		}
		if sign == 0 && v.onlySquareTo(axis) {
			sign, sure = 1, false
		}
		if sign == 0 {
			continue
		}
		var vertical [3]float64
		vertical[axis] = sign
		name := axisName(r3.Vec{X: vertical[axisX], Z: vertical[axisZ]}, up)
		return axis, &finding{
			cause: fmt.Sprintf("the level seems to lie on its side, as when it is exported with %s up: its ground stands upright, and it is %.0f high but %.0f deep",
				name, v.size[axisY], v.size[axis]),
			cure: setting("up", name),
			sure: sure,
		}
	}
	return axisY, nil
}

// sheetFacing returns which way along an axis an open sheet of ground faces, or zero if there is none.
func (v *survey) sheetFacing(axis int) float64 {
	sheet := math.Abs(v.net[axis])
	open := sheet > 0.3*v.seen[axis] && sheet > 0.15*v.seen[axisY] && math.Abs(v.net[axisY]) < 0.1*sheet && sheet >= math.Abs(v.net[2-axis])
	if !open || v.seen[axis] < 1.15*v.seen[axisY] && v.size[axisY] < 1.3*v.size[axis] {
		return 0
	}
	// Editors have Z up, never down, so a sheet that faces −Z is flipped as well, unless all else hangs from it.
	if axis == axisZ && !(v.lean(axis) > 0.25) {
		return 1
	}
	return math.Copysign(1, v.net[axis])
}

// slabFacing judges a level of closed solids, which is thinnest and shows most area along its vertical.
// So is a stairwell from the side, but that is small, and has no heavy base there.
func (v *survey) slabFacing(axis int) (sign float64, sure bool) {
	const wide, lopsided = 25, 0.1
	narrowest := min(v.size[axisY], v.size[2-axis])
	if narrowest < 1.4*v.size[axis] || v.seen[axis] < 1.3*max(v.seen[axisY], v.seen[2-axis]) || math.Abs(v.net[axisY]) > 0.15*v.seen[axisY] {
		return 0, false
	}
	if v.size[2-axis] > 3*v.size[axisY] && v.size[axisY] < 3*v.size[axis] {
		return 0, false // a corridor or a lane, which looks much the same either way
	}
	if lean := v.lean(axis); math.Abs(lean) > lopsided {
		if axis == axisZ && lean < 0.25 {
			return 1, true
		}
		return math.Copysign(1, -lean), true
	}
	return 1, narrowest >= wide || narrowest >= 5*v.size[axis]
}

// onlySquareTo reports whether many faces are square to an axis and hardly any to the others, as the
// floors of a building are when it stands at an angle on its plot.
func (v *survey) onlySquareTo(axis int) bool {
	return v.square[axis] > 0.25*v.seen[axisY] && v.square[axisY]+v.square[2-axis] < 0.02*v.square[axis] && math.Abs(v.net[axisY]) < 0.1*v.seen[axisY]
}

// lean says where along an axis the area lies: −0.5 at the low end, and 0.5 at the high.
func (v *survey) lean(axis int) float64 {
	return (v.weight[axis]-v.low[axis])/v.size[axis] - 0.5
}

// axisName returns the file's name for a direction of the level as the setting up has turned it.
func axisName(direction r3.Vec, up string) string {
	return scene.UpAxes[slices.IndexFunc(scene.UpAxes, func(name string) bool {
		for _, inFile := range []r3.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
			if scene.Upright(inFile, name).Y == 1 {
				return scene.Upright(inFile, up) == direction
			}
		}
		return false
	})]
}
