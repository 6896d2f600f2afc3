package behavior

import "github.com/throng-crowd/throng/internal/diag"

type lie struct{ passive }

func (a *lie) compile(_ *compiler, _ diag.Scope, s *state) task {
	s.stands = true
	return a
}

func (*lie) start(t *thought) result {
	t.intent.Pinned = true
	return running
}
