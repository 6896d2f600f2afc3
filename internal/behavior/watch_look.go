package behavior

import (
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/place"
)

// Look is what a client needs to know of a mind.
type Look struct {
	State, Clip uint16    // into the program's lists
	Watching    uint32    // the ID of the nearest player in its trigger radius, or zero
	Offset      geom.Vec2 // from the body to where it is drawn
}

// Look returns how a body is to be shown.
func (r *Runner) Look(slot int32) Look {
	m := &r.minds[slot]
	s := &r.states[m.current]
	look := Look{State: uint16(m.current), Watching: m.watching, Offset: m.offset}
	if m.result == running && m.rouse == 0 && (s.slotsOf == nil || m.settled) {
		look.Clip = s.clip
	}
	if m.settled && r.places.Places[m.held].Kind == place.Seat && (look.Clip == moveClip || s.source.Clip == "") {
		look.Clip = sitClip
	}
	return look
}

// Offset returns [Look.Offset] alone.
func (r *Runner) Offset(slot int32) geom.Vec2 { return r.minds[slot].offset }

// Doing returns the name of a mind's action, and its result, which is empty while it runs.
func (r *Runner) Doing(slot int32) (action, result string) {
	m := &r.minds[slot]
	if m.result != running {
		result = resultNames[m.result]
	}
	return r.states[m.current].source.Do, result
}
