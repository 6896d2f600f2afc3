package behavior

import "github.com/throng-crowd/throng/internal/diag"

type signal struct {
	Name   string  `json:"name" required:"true" doc:"What conditions know it by, as signal('NAME')."`
	Within float64 `json:"within" above:"0" max:"1000" doc:"How far it carries on the sender's floor, metres."`
	Who    string  `json:"who" doc:"Only NPCs with this name or tag hear it. Default: all."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *signal) SetDefaults() { a.Within = 8 }

func (a *signal) compile(c *compiler, at diag.Scope, s *state) task {
	s.stands = true
	task := &signalling{name: a.Name, within: float32(a.Within)}
	var err error
	if task.bit, err = c.signalBit(a.Name); err != nil {
		at.In("name").Errorf("%v", err)
	}
	if a.Who != "" {
		if task.kinds, err = c.kindsCalled(a.Who); err != nil {
			at.In("who").Errorf("%v", err)
		}
	}
	return task
}

type signalling struct {
	passive
	name   string
	bit    uint64
	within float32
	kinds  []bool // nil for all
}

func (s *signalling) start(t *thought) result {
	t.queue((*Runner).deliver, effect{signal: s})
	return done
}

// deliver wakes those in range of a signal. Of several senders in one tick, they remember the last.
func (r *Runner) deliver(e *effect) {
	t := r.serially(e.slot)
	r.raised |= e.signal.bit
	for _, slot := range t.around(e.signal.within) {
		if m := &r.minds[slot]; slot != e.slot && (e.signal.kinds == nil || e.signal.kinds[m.person.Kind]) {
			r.hear(slot, e.signal.name, e.signal.bit, somebody{e.id, e.slot}, t.at.Pos)
		}
	}
}
