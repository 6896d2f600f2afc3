package spawnpoint

import (
	"image/color"
	"math"

	"github.com/throng-crowd/throng/spawn"
)

// Symbol is how a kind of point is drawn, in the plan and in the editor. The colours are after Okabe
// and Ito's, and the shapes differ too, so that colour-blind readers can tell them apart.
type Symbol struct {
	Color   color.NRGBA
	Corners int     // of a regular polygon that stands on a side; zero is a disc
	Turn    float64 // radians
}

// Radius returns how far the corners reach, for the symbol to look as large as a disc of radius one.
func (s Symbol) Radius() float64 {
	if s.Corners == 0 {
		return 1
	}
	return 1.25
}

// KeptSymbol stands for a point.
var KeptSymbol = Symbol{Color: color.NRGBA{0x00, 0x7a, 0x55, 255}}

// RejectedSymbols stand for rejections.
var RejectedSymbols = map[spawn.Reason]Symbol{
	spawn.OffNavmesh:  {color.NRGBA{0xe6, 0x9f, 0x00, 255}, 3, 0},
	spawn.InsideSolid: {color.NRGBA{0xd5, 0x30, 0x00, 255}, 4, 0},
	spawn.Unreachable: {color.NRGBA{0xb4, 0x55, 0x9a, 255}, 4, math.Pi / 4},
	spawn.Excluded:    {color.NRGBA{0x22, 0x22, 0x22, 255}, 3, math.Pi / 3},
	spawn.TooClose:    {color.NRGBA{0x00, 0x52, 0xd2, 255}, 5, 0},
}
