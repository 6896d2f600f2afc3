package gateway

import "time"

// The limits of what one client may cost. docs/protocol.md states them.
const (
	maxMessage   = 4096     // bytes of one message from a client
	maxBacklog   = 16 << 20 // bytes waiting to be written to a client
	maxEvents    = 4096     // waiting for a client's next delta
	maxQuestions = 64       // waiting for their answers
	maxRange     = 500      // metres that a hello may ask for

	// A client's messages draw on an allowance, which grows with real time and with ticks,
	// since a fast world needs more intents.
	messageBurst    = 1000
	messagesASecond = 100
	messagesATick   = 4

	// One who gave the host token speaks for many players and NPCs.
	maxHostMessage = 256 << 10
	hostShare      = 20 // times the allowance
)

// limits are those that tests shorten.
type limits struct {
	clients  int           // who have been welcomed, or may yet resume; as many again may be saying hello or goodbye
	resume   time.Duration // for which a dropped player's body is kept
	hello    time.Duration // to say hello in
	silence  time.Duration // without a message or a WebSocket pong, or a write that ends, or an acknowledgement when deltas have stopped for one
	farewell time.Duration // to take the closing message in
}

var standardLimits = limits{clients: 1024, resume: 30 * time.Second, hello: 5 * time.Second, silence: 30 * time.Second, farewell: time.Second}
