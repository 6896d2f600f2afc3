package town

import (
	"fmt"

	"github.com/throng-crowd/throng/internal/scene"
)

type extras = map[string]any

func (p pen) addMarker(kind scene.MarkerKind, name string, order int, e extras) {
	markers := &p.town.scene.Markers
	*markers = append(*markers, scene.Marker{Kind: kind, Name: name, Order: order, At: p.origin, Heading: p.front.Heading(), Extras: e})
}

// next numbers the things of a name from one.
func (t *town) next(name string) int {
	t.counts[name]++
	return t.counts[name]
}

// mark makes a place of the spot where the pen stands.
func (p pen) mark(name string, e extras) { p.addMarker(scene.PlaceMarker, name, 0, e) }

// markNumbered makes a place called name-1, name-2 and so on.
func (p pen) markNumbered(name string, e extras) {
	p.mark(fmt.Sprintf("%s-%d", name, p.town.next(name)), e)
}

// markOneOf makes a numbered place that behaviours can ask for by its tag.
func (p pen) markOneOf(tag, kind string) {
	p.markNumbered(tag, extras{"kind": kind, "tags": []any{tag}})
}

// markSlot adds a spot to stand on to a place.
func (p pen) markSlot(name string) { p.addMarker(scene.PlaceMarker, name, p.town.next(name), nil) }

func (p pen) markSeat(name string) { p.addMarker(scene.SeatMarker, name, p.town.next(name), nil) }

// markWays marks the start, the places that have no furniture of their own, and the patrols.
func (t *town) markWays() {
	const up = TerraceHeight
	t.pen(xyz(0, 0, 47), north).addMarker(scene.StartMarker, "", 0, nil)
	for _, place := range []struct {
		name   string
		at     vec
		radius float64
	}{
		{"square", xyz(0, 0, -15), 12}, {"market", xyz(0, 0, 28), 7}, {"park", xyz(-72, 0, 50), 10},
		{"forecourt", xyz(84, 0, 12), 10}, {"arcade", xyz(24.3, 0, -22), 1.5}, {"terrace", xyz(50, up, -24), 6},
		{"bridge", Bridge.centre().At(up), 0.5}, {"alley", Alley.centre().At(0), 0.5},
		{"green-lamp", xyz(-56, 0, -36.8), 1}, {"dark-lane", xyz(-82, 0, -35), 1}, {"sunny", xyz(-68, 0, 14), 1},
	} {
		t.pen(place.at, south).mark(place.name, extras{"radius": place.radius})
	}
	t.markPatrol("guard", xyz(-17, 0, -9), xyz(-17, 0, -38.5), xyz(0, 0, -38.5), xyz(24.3, 0, -40), xyz(24.3, 0, -6), xyz(0, 0, -9))
	t.markPatrol("jog", xyz(-52, 0, 15), xyz(-92, 0, 15), xyz(-92, 0, 50), xyz(-92, 0, 92), xyz(-52, 0, 92), xyz(-52, 0, 50))
	t.markPatrol("round", xyz(23, 0, -40), xyz(42, up, -40), xyz(55, up, -24), xyz(74, up, -24), xyz(97, up, -9), xyz(78, 0, -9),
		xyz(69, 0, -14), xyz(69, 0, -62), xyz(15, 0, -62), xyz(15, 0, -40))
}

func (t *town) markPatrol(name string, stops ...vec) {
	for i, at := range stops {
		t.pen(at, stops[(i+1)%len(stops)].Sub(at).Flat().Unit()).addMarker(scene.PatrolMarker, name, i+1, nil)
	}
}
