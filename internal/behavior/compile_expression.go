package behavior

import (
	"strings"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// expression compiles text that must have the given type, and reports mistakes where they stand in it.
func (c *compiler) expression(at diag.Scope, text string, want person.Type) formula.Formula[*thought] {
	f, mistakes := formula.Compile(text, c.words)
	c.noteReads(f.Reads)
	c.checkUrge(at, f.Reads)
	for _, mistake := range mistakes {
		at.Add(diag.Errorf(within(at.Place(), mistake.Offset), "%s", mistake.Message))
	}
	if len(mistakes) == 0 && f.Type != want {
		cure := "change the expression"
		if want == person.Bool {
			cure = "compare it with something"
		}
		at.Errorf("%q is %s, but %s is needed here; %s", text, f.Type, want, cure)
	}
	return f
}

// within moves a place from a JSON string's opening quote to so many characters into its value.
func within(at diag.Place, offset int) diag.Place {
	line := []rune(at.Source)
	if at.Column < 1 || at.Column > len(line) || line[at.Column-1] != '"' {
		return at
	}
	i := at.Column
	for ; offset > 0 && i < len(line)-1; offset-- {
		switch {
		case line[i] != '\\':
			i++
		case line[i+1] == 'u':
			i += len(`\u0000`)
		default:
			i += len(`\"`)
		}
	}
	at.Column = i + 1
	return at
}

// value compiles what a variable is set to. For text, a string that is no expression stands for itself.
func (c *compiler) value(at diag.Scope, v person.Value, want person.Type) func(*thought) float64 {
	switch {
	case v.Type == person.Text && (want != person.Text || looksLikeExpression(v.Text)):
		return c.expression(at, v.Text, want).Eval
	case v.Type != want:
		at.Errorf("this is %s, but the variable is %s; change one of them", v.Type, want)
	}
	return func(*thought) float64 { return v.Number }
}

// looksLikeExpression reports whether a string could work out to text: it has quotes or a variable.
func looksLikeExpression(text string) bool {
	return strings.Count(text, "'") > 1 || strings.Contains(text, "vars.") || text == "result"
}
