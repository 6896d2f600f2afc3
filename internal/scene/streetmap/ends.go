package streetmap

import (
	"slices"

	"github.com/paulmach/orb"
)

// furthestGuess is how far a way is drawn on beyond the end that the map gives it, in metres.
const furthestGuess = 150

// prolong draws main roads, railways and rivers on to the edge of the level where the extract has cut them short.
// People would otherwise walk round their ends, and a closed crossing would seem to cost little.
func (t *town) prolong() {
	if len(t.buildings) == 0 {
		return
	}
	built := t.buildings[0].Bound()
	for _, b := range t.buildings {
		built = built.Union(b.Bound())
	}
	uses := map[orb.Point]int{}
	for _, w := range t.ways {
		for _, p := range slices.Concat(w.lines...) {
			if !w.onFoot() {
				uses[p]++
			}
		}
	}
	for _, w := range t.ways {
		for i := 0; i < len(w.lines) && !w.walked(); i++ {
			for range 2 {
				line := w.lines[i]
				end := line[len(line)-1]
				far := moved(end, towards(line[len(line)-2], end), furthestGuess)
				if uses[end] == 1 && (w.Clipped || !built.Contains(end)) && t.box.Contains(end) && !t.box.Contains(far) {
					w.lines[i] = append(line, far)
				}
				w.lines[i].Reverse()
			}
		}
	}
}
