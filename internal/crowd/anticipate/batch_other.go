//go:build !amd64 || purego

package anticipate

type wide struct{}

// Step steps the first n bodies.
func (b *Batch) Step(n int) { b.stepEach(n) }
