package sim

// Coaster steps a world that gets no inputs. While nobody is there and nothing is due it only turns
// the clocks, so that empty hours cost next to nothing.
type Coaster struct {
	*Sim
	slept uint32 // ticks since the last whole one
}

// Next advances the world by one tick.
func (c *Coaster) Next() *Frame {
	const ahead = 2 * TickSeconds // so that no rounding makes anything late
	due := (float64(c.slept)*TickSeconds + ahead) * c.world.Clock.Rate
	if c.tick == 0 || !c.pops.Idle(due) || c.events.Pending(c.timeline.last, ahead) {
		c.slept = 0
		return c.Step(Inputs{})
	}
	c.slept++
	c.advanceClock()
	c.fireEvents()
	f := &c.out
	f.Tick, f.Clock = c.tick, c.clock
	f.Entered, f.Left, f.Fired, f.Events, f.Notes = f.Entered[:0], f.Left[:0], f.Fired[:0], f.Events[:0], f.Notes[:0]
	return f
}
