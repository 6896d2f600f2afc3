// Package limit states how large an input may be, and words the refusal of a larger one.
//
// Every limit is declared in this package, and has a row in docs/limits.md. Check one before
// allocating what it counts:
//
//	if err := limit.Triangles.Check(claimed, "simplify the level"); err != nil {
//		return diag.Errorf(place, "%v", err)
//	}
package limit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Limit is the most that Throng takes of something.
type Limit struct {
	what string // starts its message and, with a capital, its row in the manual
	most float64
	show func(float64) string
}

var all []Limit

func define(what string, most float64, show func(float64) string) Limit {
	all = append(all, Limit{what, most, show})
	return all[len(all)-1]
}

// Most returns the greatest figure that is taken: a count, bytes or metres.
func (l Limit) Most() int { return int(l.most) }

// Check refuses a figure that is over the limit, or is not a number.
func (l Limit) Check(found float64, cure string) error {
	switch {
	case found <= l.most:
		return nil
	case l.show(found) == l.show(l.most) || math.IsNaN(found) || math.IsInf(found, 0):
		return l.Passed(cure)
	}
	return fmt.Errorf("%s: %s is over the limit of %s; %s", l.what, l.show(found), l.show(l.most), cure)
}

// Passed is the refusal of a reader that stops at the limit, and so never learns the figure.
func (l Limit) Passed(cure string) error {
	return fmt.Errorf("%s: over the limit of %s; %s", l.what, l.show(l.most), cure)
}

// count shows a number with commas between its thousands.
func count(n float64) string {
	if n >= 1e15 {
		return fmt.Sprintf("%.2g", n)
	}
	digits := strconv.FormatFloat(math.Ceil(n), 'f', 0, 64)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// size shows bytes.
func size(n float64) string {
	if n >= 1<<30 {
		return tenths(n/(1<<30)) + " GiB"
	}
	return tenths(n/(1<<20)) + " MiB"
}

// length shows metres.
func length(metres float64) string {
	if metres >= 1000 {
		return tenths(metres/1000) + " km"
	}
	return tenths(metres) + " m"
}

func tenths(n float64) string {
	if n >= 100 {
		return count(math.Round(n))
	}
	return strings.TrimSuffix(strconv.FormatFloat(n, 'f', 1, 64), ".0")
}
