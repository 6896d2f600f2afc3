package place

import "slices"

// Nobody is the holder of a free slot.
const Nobody int32 = -1

// Board records who holds each slot of a map's places and who waits, by the caller's own numbers.
// While anyone waits at a place, none of its slots is free. Its methods never allocate; those that
// only read may run concurrently.
type Board struct {
	holders [][]int32 // by place and slot
	lines   [][]int32 // by place, the first first; the capacity is the line's length
}

// NewBoard returns a board on which every slot is free.
func NewBoard(m *Map) *Board {
	b := &Board{}
	for i := range m.Places {
		b.holders = append(b.holders, slices.Repeat([]int32{Nobody}, len(m.Places[i].Slots)))
		b.lines = append(b.lines, make([]int32, 0, len(m.Places[i].Line)))
	}
	return b
}

// Holders returns who holds each of a place's slots. The caller must not change the list.
func (b *Board) Holders(place int32) []int32 { return b.holders[place] }

// Line returns who waits at a place, the first first. The caller must not change the list.
func (b *Board) Line(place int32) []int32 { return b.lines[place] }

// Free returns how many of a place's slots nobody holds.
func (b *Board) Free(place int32) (free int) {
	for _, holder := range b.holders[place] {
		if holder == Nobody {
			free++
		}
	}
	return free
}

// HasRoom reports whether [Board.Join] would succeed.
func (b *Board) HasRoom(place int32) bool {
	return len(b.lines[place]) < cap(b.lines[place]) || slices.Contains(b.holders[place], Nobody)
}

// Claim gives a slot to who, if it is free.
func (b *Board) Claim(place int32, slot int, who int32) bool {
	if b.holders[place][slot] != Nobody {
		return false
	}
	b.holders[place][slot] = who
	return true
}

// Join gives who the first free slot of a place, or else the end of its line, unless that is full.
func (b *Board) Join(place, who int32) bool {
	if slot := slices.Index(b.holders[place], Nobody); slot >= 0 {
		return b.Claim(place, slot, who)
	}
	if !b.HasRoom(place) {
		return false
	}
	b.lines[place] = append(b.lines[place], who)
	return true
}

// Release takes who out of a place's slot or line. The slot goes to the first who waits, and the
// line moves up. It returns who got the slot, or [Nobody].
func (b *Board) Release(place, who int32) (promoted int32) {
	line, promoted := b.lines[place], Nobody
	if slot := slices.Index(b.holders[place], who); slot >= 0 {
		if len(line) > 0 {
			promoted = line[0]
		}
		b.holders[place][slot], who = promoted, promoted
	}
	if i := slices.Index(line, who); i >= 0 {
		b.lines[place] = slices.Delete(line, i, i+1)
	}
	return promoted
}
