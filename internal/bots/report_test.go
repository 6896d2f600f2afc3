package bots

import (
	"errors"
	"testing"
	"time"
)

func TestAReportWeighsEachBotByItsTime(t *testing.T) {
	long := tally{joined: true, seconds: 30, npcSeconds: 6000, metres: 50, received: 130000, sent: 36000}
	short := tally{joined: true, seconds: 10, npcSeconds: 2000, metres: 10, received: 30000, sent: 12000, err: errors.New("lost")}
	for ms := range time.Duration(100) {
		long.delays.add((1 + ms) * time.Millisecond)
		short.delays.add((101 + ms) * time.Millisecond)
	}
	refused := tally{err: errors.New("refused")}
	const want = `players   2 of 4 joined; each walked 30 m in 20s
received  4000 bytes a second for each player
sent      1200 bytes a second for each player
in view   200 NPCs, at 20.0 bytes a second for each
delay     median 100.0 ms, 99% within 198.0 ms, worst 200.0 ms
ping      not measured
error     2 of 4: refused
error     1 of 4: lost
`
	if got := summarize([]tally{long, refused, short, refused}).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
