package formula

import (
	"fmt"
	"math"
	"testing"

	"github.com/expr-lang/expr"
	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/person"
)

var words = &Vocabulary[float64]{
	Names: map[string]Term[float64]{
		"x":    {Eval: func(x float64) float64 { return x }},
		"a.on": {Type: person.Bool, Eval: func(x float64) float64 { return person.Truth(x > 0) }},
	},
	Calls: map[string]func(string) (Term[float64], error){
		"size": func(name string) (Term[float64], error) {
			return constant[float64](nil, person.Number, float64(len(name))), nil
		},
	},
}

// draw returns a random expression that is a number ("N") or true or false ("B").
func draw(t *rapid.T, kind rune, depth int) string {
	forms := map[rune][]string{
		'N': {"x", "2.5", "0.5", "size('abc')", "N + N", "N - N", "(N) * (N)", "N / 4.0", "-(N)", "abs(N)", "floor(N)", "round(N)", "min(N, N)", "max(N, N)", "(B ? N : N)"},
		'B': {"a.on", "true", "false", "'a' == 'b'", "N < N", "N >= N", "N != N", "B && B", "B or B", "!(B)", "N in [2.5, N]", "N not in [x]"},
	}[kind]
	if depth == 0 {
		forms = forms[:4]
	}
	var text string
	for _, c := range rapid.SampledFrom(forms).Draw(t, "form") {
		if c == 'N' || c == 'B' {
			text += draw(t, c, depth-1)
		} else {
			text += string(c)
		}
	}
	return text
}

func TestFormulasAgreeWithExprsOwnMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, x := draw(t, rapid.SampledFrom([]rune("NB")).Draw(t, "type"), 4), rapid.Float64Range(-5, 5).Draw(t, "x")
		f, mistakes := Compile(text, words)
		want, err := expr.Eval(text, map[string]any{"x": x, "a": map[string]any{"on": x > 0}, "size": func(s string) float64 { return float64(len(s)) }})
		if mistakes != nil || err != nil {
			t.Fatalf("%s: %v, %v", text, mistakes, err)
		}
		if b, ok := want.(bool); ok {
			want = person.Truth(b)
		}
		if got := f.Eval(x); math.Abs(got-want.(float64)) > 1e-9 {
			t.Fatalf("%s is %v, want %v", text, got, want)
		}
	})
}

func TestEveryMistakeIsReportedWhereItStarts(t *testing.T) {
	_, mistakes := Compile("y > 1 && a.on + 1 > size(2)", words)
	var offsets []int
	for _, m := range mistakes {
		offsets = append(offsets, m.Offset)
	}
	if got := fmt.Sprint(offsets); got != "[0 9 20]" {
		t.Errorf("got %v", mistakes)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{"x > 1 && !a.on", "1 < x < 2", "size('a') in [1, 2]", "a?.on ?? 1", "let y = 1; y", "a['on']", "map([1], #)", "if a.on {1} else {2}", "x |> abs()", "nil", "{a: 1}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if formula, mistakes := Compile(text, words); mistakes == nil {
			if value := formula.Eval(1); formula.Type == person.Bool && value != 0 && value != 1 {
				t.Errorf("%q is %v", text, value)
			}
		}
	})
}

func TestCurlyQuotesAreQuotes(t *testing.T) {
	if f, mistakes := Compile("size(‘abc’)", words); mistakes != nil || f.Eval(0) != 3 {
		t.Errorf("got %v", mistakes)
	}
}
