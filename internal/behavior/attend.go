package behavior

import (
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/dense"
)

// thinkChunk is how many minds a worker takes at a time.
const thinkChunk = 256

// attendAll does a tick's work for some minds, which for most is to see that nothing has happened.
// The others are listed first, so that each can be fetched from memory while those before it think.
func (t *thought) attendAll(slots []int32) {
	const ahead = 6
	due := make([]int32, 0, thinkChunk)
	for i, slot := range slots {
		if i+2*ahead < len(slots) {
			dense.Fetch(&t.minds[slots[i+2*ahead]].wake)
		}
		if !t.dozes(slot) {
			due = append(due, slot)
		}
	}
	for i := -ahead; i < len(due); i++ {
		if i+ahead < len(due) {
			dense.Fetch(&t.minds[due[i+ahead]])
			t.crowd.Fetch(due[i+ahead])
		}
		if i >= 0 {
			t.attend(due[i])
		}
	}
}

// dozes does what a mind needs in every tick, and reports whether that is all.
func (t *thought) dozes(slot int32) bool {
	m := &t.minds[slot]
	if t.tick < m.rouse {
		return true
	}
	m.slide()
	status := t.crowd.Ended(slot)
	if m.rouse != 0 || status >= crowd.Arrived || t.tick >= m.wake {
		return false
	}
	m.status = status
	return true
}

// attend gives a mind a thought if one is due, or if its body has news.
func (t *thought) attend(slot int32) {
	m := &t.minds[slot]
	if m.rouse != 0 {
		t.turnTo(slot)
		t.enter(m.current) // its times count from now
		m.rouse, m.wake = 0, t.tick
	}
	status := t.crowd.Status(slot)
	news := status != m.status && status >= crowd.Arrived
	if m.status = status; news || t.tick >= m.wake {
		t.turnTo(slot)
		t.run()
	}
}
