package anticipate

const (
	// BatchSize is how many bodies a batch holds.
	BatchSize = 32
	// MostNeighbours is how many a body can heed.
	MostNeighbours = 48
)

// Batch is some bodies, each with its neighbours. No body's result depends on the others in it.
type Batch struct {
	Bodies [BatchSize]Body
	Near   [BatchSize][MostNeighbours]*Other
	Counts [BatchSize]int32 // of Near

	near [MostNeighbours]neighbour
	wide
}

// stepEach steps the first n bodies one by one, as any processor can.
func (b *Batch) stepEach(n int) {
	for i := range n {
		near := b.near[:b.Counts[i]]
		for k := range near {
			near[k].Other = *b.Near[i][k]
		}
		step(&b.Bodies[i], near)
	}
}
