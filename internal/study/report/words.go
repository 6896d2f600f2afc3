package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// count words a number of things: "1 run", "1,200 runs".
func count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case noun == "person":
		return whole(n) + " people"
	}
	return whole(n) + " " + noun + "s"
}

func whole(n int) string { return chart.Number(float64(n), 0) }

// signed writes a number with a plus sign, if it is above zero in so many decimals.
func signed(x float64, decimals int) string {
	if text := chart.Number(x, decimals); x < 0 || text == chart.Number(0, decimals) {
		return text
	}
	return "+" + chart.Number(x, decimals)
}

// inSentence undoes [capital], unless the first word is all capitals.
func inSentence(words string) string {
	letters := []rune(words)
	if len(letters) > 1 && !unicode.IsUpper(letters[1]) {
		letters[0] = unicode.ToLower(letters[0])
	}
	return string(letters)
}

// list words items as "a, b and c", and stops after a few.
func list(items []string) string {
	const most = 8
	if len(items) > most {
		items = append(slices.Clone(items[:most-1]), whole(len(items)-most+1)+" more")
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// join puts commas between the parts that are not empty.
func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), ", ")
}

// capital begins some words of our own with a capital letter.
func capital(words string) string {
	letters := []rune(words)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// seedRanges words rising seeds as "seeds 1–4 and 7".
func seedRanges(seeds []uint64) string {
	seeds = slices.Compact(slices.Clone(seeds))
	var ranges []string
	for first, last := 0, 0; first < len(seeds); first = last + 1 {
		for last = first; last+1 < len(seeds) && seeds[last+1] == seeds[last]+1; last++ {
		}
		if ranges = append(ranges, fmt.Sprint(seeds[first])); last > first {
			ranges[len(ranges)-1] += fmt.Sprintf("–%d", seeds[last])
		}
	}
	if len(seeds) == 1 {
		return "seed " + ranges[0]
	}
	return "seeds " + list(ranges)
}

var digits = regexp.MustCompile(`[0-9]+`)

// compareNames orders names with their numbers by value, so that door-2 comes before door-10.
func compareNames(a, b string) int {
	padded := func(name string) string {
		return digits.ReplaceAllStringFunc(strings.ToLower(name), func(n string) string { return fmt.Sprintf("%020s", n) })
	}
	if a == b {
		return 0
	}
	return cmp.Or(cmp.Compare(padded(a), padded(b)), cmp.Compare(a, b))
}

func percent(share float64) string { return chart.Number(100*share, 1) + "%" }
