package bots

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Report is what the bots saw. Rates are for one player, over all of its connection: the handshake,
// the first fill and WebSocket framing are counted, and TCP's headers are not.
type Report struct {
	Players int     `json:"players"` // asked for
	Joined  int     `json:"joined"`
	Seconds float64 `json:"seconds"`       // that one was connected, on average
	Metres  float64 `json:"metres_walked"` // by one, on average

	Received float64 `json:"received_bytes_per_second"`
	Sent     float64 `json:"sent_bytes_per_second"`
	InView   float64 `json:"npcs_in_view"`             // on average
	PerNPC   float64 `json:"bytes_per_second_per_npc"` // Received over InView; zero if there were none

	Delay  Spread    `json:"delay_ms"` // from sending an intent to hearing that it was applied
	Ping   Spread    `json:"ping_ms"`
	Errors []Failure `json:"errors"` // commonest first
}

// Failure is something that went wrong, and for how many.
type Failure struct {
	Players int    `json:"players"`
	Message string `json:"message"`
}

// tally is what one bot saw.
type tally struct {
	joined              bool
	seconds, npcSeconds float64
	metres              float64
	received, sent      int64
	delays, pings       histogram
	err                 error
}

func summarize(tallies []tally) *Report {
	r := &Report{Players: len(tallies), Errors: []Failure{}}
	var all tally
	failures := map[string]int{}
	for _, t := range tallies {
		if t.joined {
			r.Joined++
		}
		if t.err != nil {
			failures[t.err.Error()]++
		}
		all.seconds, all.npcSeconds, all.metres = all.seconds+t.seconds, all.npcSeconds+t.npcSeconds, all.metres+t.metres
		all.received, all.sent = all.received+t.received, all.sent+t.sent
		all.delays.merge(t.delays)
		all.pings.merge(t.pings)
	}
	r.Seconds, r.Metres = ratio(all.seconds, float64(r.Joined)), ratio(all.metres, float64(r.Joined))
	r.Received, r.Sent = ratio(float64(all.received), all.seconds), ratio(float64(all.sent), all.seconds)
	r.InView, r.PerNPC = ratio(all.npcSeconds, all.seconds), ratio(float64(all.received), all.npcSeconds)
	r.Delay, r.Ping = all.delays.spread(), all.pings.spread()
	for _, message := range slices.Sorted(maps.Keys(failures)) {
		r.Errors = append(r.Errors, Failure{failures[message], message})
	}
	slices.SortStableFunc(r.Errors, func(a, b Failure) int { return cmp.Compare(b.Players, a.Players) })
	return r
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// String returns the report as a table, with a newline after each row.
func (r *Report) String() string {
	var text strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-10s%s\n", name, fmt.Sprintf(format, args...))
	}
	lasted := time.Duration(r.Seconds * float64(time.Second)).Round(100 * time.Millisecond)
	row("players", "%d of %d joined; each walked %.0f m in %v", r.Joined, r.Players, r.Metres, lasted)
	row("received", "%.0f bytes a second for each player", r.Received)
	row("sent", "%.0f bytes a second for each player", r.Sent)
	if r.InView > 0 {
		row("in view", "%.0f NPCs, at %.1f bytes a second for each", r.InView, r.PerNPC)
	} else {
		row("in view", "no NPCs")
	}
	row("delay", "%v", r.Delay)
	row("ping", "%v", r.Ping)
	if len(r.Errors) == 0 {
		row("errors", "none")
	}
	for _, f := range r.Errors {
		row("error", "%d of %d: %s", f.Players, r.Players, f.Message)
	}
	return text.String()
}
