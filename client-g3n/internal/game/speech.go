package game

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol"
)

const (
	earshot    = 22  // metres
	bubbleFade = 0.2 // seconds
)

// speech is the lines that are being said.
type speech struct{ lines []line }

type line struct {
	protocol.Event
	age float32 // real seconds, so that it can be read at any speed of the world
}

// left returns the seconds that the line has yet to show for.
func (l line) left() float32 {
	return min(2.2+0.06*float32(utf8.RuneCountInString(l.Text)), 8) - l.age
}

// hear takes new events. A line starts when the tick in which it was said is shown.
func (s *speech) hear(events []protocol.Event, shown float64, dt float32) {
	for _, e := range events {
		if e.Kind == "said" && e.Text != "" {
			s.lines = append(slices.DeleteFunc(s.lines, func(l line) bool { return l.Who == e.Who }), line{Event: e})
		}
	}
	for i := range s.lines {
		if l := &s.lines[i]; float64(l.Tick) <= shown {
			l.age += dt
		}
	}
	s.lines = slices.DeleteFunc(s.lines, func(l line) bool { return l.left() <= 0 })
}

// bubbles returns the lines of the speakers who can be seen, nearest first.
func (s *speech) bubbles(crowd *people.Crowd, camera view.Camera, cast view.Cast) (bubbles []hud.Bubble) {
	type heard struct {
		hud.Bubble
		distance float32
	}
	var all []heard
	for _, l := range s.lines {
		speaker := crowd.Find(l.Who)
		if speaker == nil || l.age == 0 {
			continue
		}
		to := speaker.Crown().Sub(camera.Eye)
		x, y, ahead := camera.Project(speaker.Crown().Add(geom.Vec3{Y: 0.1}))
		distance := to.Len()
		if !ahead || x < 0 || x > camera.Width || distance > earshot || cast(camera.Eye, to.Unit(), distance) < distance {
			continue
		}
		alpha := min(l.age/bubbleFade, l.left()/bubbleFade, (earshot-distance)/2, 1)
		all = append(all, heard{hud.Bubble{Text: l.Text, Over: canvas.Point{X: x, Y: y}, Alpha: alpha}, distance})
	}
	slices.SortFunc(all, func(a, b heard) int { return cmp.Compare(a.distance, b.distance) })
	for _, h := range all {
		bubbles = append(bubbles, h.Bubble)
	}
	return bubbles
}
