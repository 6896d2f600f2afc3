package geom

// Sets sorts the numbers from zero into groups that can be joined. It holds each one's parent; a root is its own.
type Sets []int32

// NewSets returns so many numbers, each in a group of its own.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// Root returns the number that stands for a member's group.
func (s Sets) Root(member int32) int32 {
	for s[member] != member {
		s[member] = s[s[member]]
		member = s[member]
	}
	return member
}

// Join makes one group of those of a and b.
func (s Sets) Join(a, b int32) { s[s.Root(a)] = s.Root(b) }
