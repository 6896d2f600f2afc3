package behavior

import "github.com/throng-crowd/throng/internal/diag"

type face struct{ Subject }

// SetDefaults sets what the action gets when it says nothing.
func (a *face) SetDefaults() { a.Within = 20 }

func (a *face) compile(c *compiler, at diag.Scope, s *state) task {
	s.stands = true
	return facing{a.locator(c, at)}
}

type facing struct{ subject locator }

func (f facing) start(t *thought) result { return f.update(t) }

func (f facing) update(t *thought) result {
	at, ok := f.subject(t)
	if !ok {
		return missing
	}
	if t.wanted.Len2() == 0 { // nobody swivels on a bench
		t.lookAt(at)
	}
	t.stayAlert()
	return running
}
