package sim

// Reload is a changed world, made ready off the tick.
type Reload struct{}
