// Package signs shows what a level's own meshes do not: [Ground] has the hazards, refuges and closed places,
// and [Crowd] the people's moods and links. Each draws in the scene, on the minimap and in the legend.
//
// It all goes into a sketch, so that any number of signs take the same few draw calls.
package signs

import (
	"hash/fnv"
	"image/color"
)

// spare are the colours for words that a world has made up. None is taken by a word that the client knows.
var spare = [...]color.NRGBA{{186, 120, 255, 255}, {70, 200, 240, 255}, {240, 130, 200, 255}, {200, 225, 90, 255}, {200, 160, 120, 255}, {130, 150, 255, 255}}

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
