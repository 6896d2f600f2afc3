// Package signs shows what a level's own meshes do not: [Ground] has the hazards, refuges and closed places,
// and [Crowd] the people's moods and links. Each draws in the scene, on the minimap and in the legend.
//
// It all goes into a sketch, so that any number of signs take the same few draw calls.
package signs

import (
	"hash/fnv"
	"image/color"
)

// The colours for words that a world has made up. Moods have their own, since on the minimap they lie over hazards.
var (
	spare      = [...]color.NRGBA{{150, 70, 220, 255}, {200, 40, 140, 255}, {150, 100, 50, 255}, {0, 140, 150, 255}}
	spareMoods = [...]color.NRGBA{{90, 210, 250, 255}, {215, 175, 255, 255}, {255, 170, 200, 255}, {215, 235, 110, 255}, {225, 185, 145, 255}, {130, 150, 255, 255}}
)

// colorOf gives a word the same colour in every world and every run.
func colorOf(word string) color.NRGBA {
	h := fnv.New32a()
	h.Write([]byte(word))
	return spare[h.Sum32()%uint32(len(spare))]
}

func alpha(tint color.NRGBA, a float32) color.NRGBA {
	tint.A = uint8(255 * min(max(a, 0), 1))
	return tint
}
