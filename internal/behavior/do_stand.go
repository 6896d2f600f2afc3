package behavior

import "github.com/throng-crowd/throng/internal/diag"

type idle struct{ passive }

func (a *idle) compile(_ *compiler, _ diag.Scope, s *state) task {
	s.stands = true
	return a
}

func (*idle) start(*thought) result { return running }

type play struct{}

const playTime = 2 // seconds, unless it is given

func (*play) compile(c *compiler, at diag.Scope, s *state) task {
	if s.source.Clip == "" {
		at.Errorf(`"play" needs the key "clip", such as "clip": "wave"`)
	}
	if s.span == nil {
		s.span = &Span{playTime, playTime}
	}
	return new(idle).compile(c, at, s)
}
