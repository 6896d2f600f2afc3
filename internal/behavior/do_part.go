package behavior

import "github.com/throng-crowd/throng/internal/diag"

type parting struct {
	passive
	From string `json:"from" enum:"leader,party" doc:"Stop following its leader, or stop leading those who follow it."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *parting) SetDefaults() { a.From = theLeader }

func (a *parting) compile(_ *compiler, _ diag.Scope, s *state) task {
	s.stands = true
	return a
}

func (a *parting) start(t *thought) result {
	if a.From == theLeader {
		t.queue(func(r *Runner, e *effect) { r.leaveLeader(e.slot) }, effect{})
	} else {
		t.queue(func(r *Runner, e *effect) { r.dismiss(e.slot) }, effect{})
	}
	t.until = t.tick + 1 // by when it shows
	return running
}
