//go:build !purego

package anticipate

import "golang.org/x/sys/cpu"

const lanes = 8

// The structs, each number of which is spread over the lanes.
type (
	bodies     [32][lanes]float32
	neighbours [MostNeighbours][25][lanes]float32
)

type wide struct {
	bodies     bodies
	neighbours neighbours
}

// Step steps the first n bodies.
func (b *Batch) Step(n int) {
	if !cpu.X86.HasAVX2 {
		b.stepEach(n)
		return
	}
	// Eight take as long as the one with most neighbours, so like go with like, and the odd few have fewest.
	var before [MostNeighbours + 2]uint8
	var order [BatchSize]uint8
	longest := 0
	for _, count := range b.Counts[:n] {
		before[count]++
		if int(count) > longest {
			longest = int(count)
		}
	}
	for count, sum := longest, uint8(0); count >= 0; count-- {
		before[count], sum = sum, sum+before[count]
	}
	for i, count := range b.Counts[:n] {
		order[before[count]] = uint8(i)
		before[count]++
	}
	for first := 0; first < n; first += lanes {
		b.stepEight(order[first:n])
	}
}

// stepEight steps the first eight of those listed. If there are fewer, the last one fills the lanes that are left.
func (b *Batch) stepEight(list []uint8) {
	var (
		selves [lanes]*Body
		near   [lanes]*[MostNeighbours]*Other
		counts [lanes]int32
	)
	var i uint8
	for lane := range lanes {
		if lane < len(list) {
			i = list[lane]
		}
		selves[lane], near[lane], counts[lane] = &b.Bodies[i], &b.Near[i], b.Counts[i]
	}
	loadBodies(&b.bodies, &selves)
	loadNeighbours(&b.neighbours, &near, &counts)
	stepWide(&b.bodies, &b.neighbours, &counts)
	storeBodies(&b.bodies, &selves)
}

//go:noescape
func stepWide(self *bodies, others *neighbours, counts *[lanes]int32)

//go:noescape
func loadBodies(wide *bodies, selves *[lanes]*Body)

// storeBodies writes back the first eight numbers of each.
//
//go:noescape
func storeBodies(wide *bodies, selves *[lanes]*Body)

// loadNeighbours needs the first count to be the greatest. A lane with fewer gets the first lane's for the rest.
//
//go:noescape
func loadNeighbours(wide *neighbours, near *[lanes]*[MostNeighbours]*Other, counts *[lanes]int32)
