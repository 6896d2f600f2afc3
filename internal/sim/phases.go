package sim

// Phase is a stretch of a tick, for whoever times it. The simulation itself reads no clock.
type Phase int

// The phases, in order.
const (
	Sensing    Phase = iota // the inputs, a reload among them, and who is near the players
	Populating              // the world's events, and who enters and leaves
	Thinking
	Acting
	Moving
	Framing // ends with the step
)

// Phases are their names.
var Phases = [...]string{Sensing: "inputs", Populating: "populate", Thinking: "think", Acting: "act", Moving: "move", Framing: "frame"}

// lapper is [Options.Lap].
type lapper func(Phase)

func (l lapper) after(ended Phase) {
	if l != nil {
		l(ended)
	}
}
