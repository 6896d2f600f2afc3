package game

// arrival tells when the crowd has stopped growing.
type arrival struct {
	seconds int    // of the world's time that have been watched
	since   uint32 // the tick at which this second began
	count   int    // of people then
	settled bool
	frames  int
}

func (a *arrival) note(tick uint32, tickSeconds float64, count int) {
	const least, most, growth = 3, 15, 1.03 // seconds, and the growth in one that counts as none
	if a.frames++; a.seconds > 0 && tick >= a.since && float64(tick-a.since)*tickSeconds < 1 {
		return
	}
	a.settled = a.settled || a.seconds >= most || a.seconds >= least && float64(count) <= growth*float64(a.count)
	a.seconds, a.since, a.count = a.seconds+1, tick, count
}

// Settled reports whether the crowd is in: it has had a few seconds, and has stopped growing.
// In a paused world, nobody more will come.
func (g *Game) Settled() bool {
	return g.arrival.settled || g.news.pace.Paused && g.arrival.frames > 20
}
