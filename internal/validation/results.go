package validation

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/throng-crowd/throng/internal/validation/criteria"
)

// Results are the outcomes of the cases that were run, in the order of [criteria.All].
type Results []Result

// Result is one case's outcome.
type Result struct {
	criteria.Case
	Ran int // seeds; fewer than Case.Seeds if [Options] said so

	values  numbers  // by the figures' keys
	walkers []walker // of the first run, if the trial keeps them
}

// Value returns a figure's value, or NaN if the runs gave nothing to measure.
func (r Result) Value(key string) float64 {
	if value, ok := r.values[key]; ok {
		return value
	}
	return math.NaN()
}

// Holds reports whether one of the case's figures is within its band.
func (r Result) Holds(f criteria.Figure) bool { return f.Band.Holds(r.Value(f.Key)) }

// Passed reports whether all of them are.
func (r Result) Passed() bool {
	for _, f := range r.Figures {
		if !r.Holds(f) {
			return false
		}
	}
	return true
}

// Missed returns the names of the cases that did not pass.
func (rs Results) Missed() (names []string) {
	for _, r := range rs {
		if !r.Passed() {
			names = append(names, r.Name)
		}
	}
	return names
}

// Verdict sums the results up in a sentence.
func (rs Results) Verdict() string {
	missed := rs.Missed()
	verdict := fmt.Sprintf("%d of %d cases pass.", len(rs)-len(missed), len(rs))
	if len(missed) > 0 {
		verdict += " Missed: " + strings.Join(missed, ", ") + "."
	}
	return verdict
}

// String lists every figure with its band, for a terminal.
func (rs Results) String() string {
	var text strings.Builder
	for _, r := range rs {
		fmt.Fprintf(&text, "%s: %s (%s)\n", r.Name, r.Title, r.seeds())
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, f := range r.Figures {
			fmt.Fprintf(table, "  %s\t%s\t%s\t[%s]\n", mark(r.Holds(f)), f.What, r.shown(f), f.Band)
		}
		table.Flush()
	}
	return text.String() + rs.Verdict() + "\n"
}

// JSON returns the results in a form for encoding/json. What is infinite or unmeasured becomes null.
func (rs Results) JSON() any {
	finite := func(v float64) any {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		return v
	}
	type object = map[string]any
	var cases []object
	for _, r := range rs {
		var figures []object
		for _, f := range r.Figures {
			figures = append(figures, object{
				"key": f.Key, "what": f.What, "unit": f.Unit, "value": finite(r.Value(f.Key)),
				"low": finite(f.Band.Low), "high": finite(f.Band.High), "pass": r.Holds(f),
			})
		}
		cases = append(cases, object{"name": r.Name, "seeds": r.Ran, "pass": r.Passed(), "figures": figures})
	}
	return object{"pass": len(rs.Missed()) == 0, "cases": cases}
}

func (r Result) seeds() string {
	switch {
	case r.Ran < r.Seeds:
		return fmt.Sprintf("only %d of %d seeds", r.Ran, r.Seeds)
	case r.Ran == 1:
		return "1 seed"
	}
	return fmt.Sprintf("%d seeds", r.Ran)
}

// shown rounds a value to three digits, or to as many more as keep it on its own side of the band.
func (r Result) shown(f criteria.Figure) string {
	value := r.Value(f.Key)
	if math.IsNaN(value) {
		return "not measurable"
	}
	rounded := value
	for digits := 3; digits < 17; digits++ {
		rounded, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
		if f.Band.Holds(rounded) == f.Band.Holds(value) {
			break
		}
	}
	return strings.TrimSpace(strconv.FormatFloat(rounded, 'f', -1, 64) + " " + f.Unit)
}

func mark(holds bool) string {
	if holds {
		return "pass"
	}
	return "MISS"
}
