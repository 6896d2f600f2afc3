package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Seeds is a flag's list of seeds, in order and without repeats. It is written as 7, 1-10 or 1,4-6.
type Seeds []uint64

// UnmarshalText implements [encoding.TextUnmarshaler]. It adds to the list, so the flag may be repeated.
func (s *Seeds) UnmarshalText(text []byte) error {
	const most = 100_000
	for part := range strings.SplitSeq(strings.ReplaceAll(string(text), "–", "-"), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case errFirst != nil || errLast != nil:
			return fmt.Errorf("%q is not a list of seeds; write it like 7, 1-10 or 1,4-6", text)
		case first > last:
			return fmt.Errorf("the seeds %s are the wrong way round; write %d-%d", part, last, first)
		case last-first >= uint64(most-len(*s)):
			return fmt.Errorf("that is more than %d seeds; run them in several commands", most)
		}
		for n := range last - first + 1 {
			*s = append(*s, first+n)
		}
	}
	slices.Sort(*s)
	*s = slices.Compact(*s)
	return nil
}
