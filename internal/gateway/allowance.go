package gateway

import (
	"time"

	"github.com/throng-crowd/throng/protocol"
)

// charge counts a message against the client's allowance, and closes the session if that is spent.
func (g *Gateway) charge(s *session) bool {
	cost := 1.0
	if s.access == hostAccess {
		cost /= hostShare
	}
	allowed := s.allowance.draw(cost, time.Now(), g.tick.Load())
	if !allowed {
		s.out.close(protocol.CloseFlood, "too many messages; send one intent a tick")
	}
	return allowed
}

// allowance is how many more messages a client may send at once.
type allowance struct {
	messages float64
	at       time.Time
	tick     uint32
}

func (a *allowance) draw(cost float64, now time.Time, tick uint32) bool {
	earned := messagesASecond*now.Sub(a.at).Seconds() + messagesATick*float64(tick-a.tick)
	a.messages, a.at, a.tick = min(a.messages+earned, messageBurst)-cost, now, tick
	return a.messages >= 0
}
