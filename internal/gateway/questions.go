package gateway

import (
	"slices"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

const questionsATick = 4 // from one client

// asker is where an answer goes.
type asker struct {
	session *session
	n       uint32
}

// Questions returns the questions that are due, whose answers go to [Gateway.Answer]. [Gateway.Inputs]
// and [Gateway.Absorb] do that themselves: the two are for a paused world.
func (g *Gateway) Questions() []sim.Question {
	questions := g.inputs.Questions[:0]
	g.askers = g.askers[:0]
	for _, s := range g.members {
		s.mu.Lock()
		n := min(len(s.questions), questionsATick)
		for _, q := range s.questions[:n] {
			questions = append(questions, sim.Question{Key: s.key, ID: q.ID})
			g.askers = append(g.askers, asker{s, q.N})
		}
		s.questions = slices.Delete(s.questions, 0, n)
		n = min(len(s.host.routes), routesATick)
		for _, route := range s.host.routes[:n] {
			questions = append(questions, sim.Question{Key: s.key, Route: new(route)})
			g.askers = append(g.askers, asker{s, route.N})
		}
		s.host.routes = slices.Delete(s.host.routes, 0, n)
		s.mu.Unlock()
	}
	g.inputs.Questions = questions
	return questions
}

// Answer sends the answers to the last questions, which are in the same order.
func (g *Gateway) Answer(answers []sim.Answer) {
	for i := range answers {
		a, to := &answers[i], g.askers[i]
		if a.Route != nil {
			to.session.out.send(&a.Routed)
			continue
		}
		g.answer = protocol.Answer{
			N: to.n, ID: a.ID, Found: a.Found, Config: a.Config, State: a.State, Action: a.Action, Result: a.Result,
			Going: a.Going, Goal: a.Goal.World(g.origin), Path: g.answer.Path[:0], Pinned: a.Pinned, Transitions: g.answer.Transitions[:0],
		}
		for _, step := range a.Steps {
			g.answer.Transitions = append(g.answer.Transitions, protocol.Transition{Tick: step.Tick, From: step.From, To: step.To, Why: step.Why})
		}
		for _, corner := range a.Path {
			g.answer.Path = append(g.answer.Path, corner.World(g.origin))
		}
		to.session.out.send(&g.answer)
	}
	clear(g.askers)
}
