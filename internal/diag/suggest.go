package diag

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Unknown words the mistake of a name that is not among the known ones, with the likeliest cure.
func Unknown(kind, name string, known []string) string {
	const mostListed, sample = 100, 16 // a model may have dozens of clips, and the list is how to learn their names
	known = slices.Sorted(slices.Values(known))
	text := fmt.Sprintf("unknown %s %q; ", kind, name)
	if i := slices.IndexFunc(known, func(k string) bool { return k != name && norm.NFC.String(k) == norm.NFC.String(name) }); i >= 0 {
		return text + fmt.Sprintf("its accents are encoded otherwise than in the name that looks the same, so write it as %+q", known[i])
	}
	if guess, ok := closest(name, known); ok {
		return text + fmt.Sprintf("did you mean %q?", guess)
	}
	if len(known) == 0 {
		return text + "none is defined"
	}
	if len(known) > mostListed {
		known = append(known[:sample], "…")
	}
	return text + "choose from " + strings.Join(known, ", ")
}

// closest returns the known name that a slip of the fingers could have turned into name.
func closest(name string, known []string) (guess string, ok bool) {
	typed := []rune(strings.ToLower(name))
	least := max(1, len(typed)/3) + 1
	for _, k := range known {
		candidate := []rune(strings.ToLower(k))
		if max(len(typed)-len(candidate), len(candidate)-len(typed)) >= least {
			continue
		}
		if d := edits(typed, candidate); d < least {
			guess, least, ok = k, d, true
		}
	}
	return guess, ok
}

// edits counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func edits(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
