package behavior

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior/formula"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

type set struct {
	Vars map[string]person.Value `json:"vars" required:"true" doc:"The new value of each variable: a number, true or false, or an expression in a string. All are worked out before any is set."`
}

func (a *set) compile(c *compiler, at diag.Scope, s *state) task {
	s.stands = true
	var task setting
	for _, name := range slices.Sorted(maps.Keys(a.Vars)) {
		at := at.In("vars", name)
		index, known := c.variables.index(name)
		if !known {
			at.Errorf("%s", formula.UnknownVariable(name, slices.Collect(maps.Keys(c.words.Names))))
			continue
		}
		task.indices = append(task.indices, index)
		task.values = append(task.values, c.value(at, a.Vars[name], c.variables.types[index]))
	}
	return &task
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

type setting struct {
	passive
	indices []int
	values  []func(*thought) float64
}

func (s *setting) start(t *thought) result {
	t.values = t.values[:0]
	for _, value := range s.values {
		t.values = append(t.values, value(t))
	}
	for i, index := range s.indices {
		t.person.Vars[index] = t.values[i]
	}
	return done
}

// looksLikeExpression reports whether a string could work out to text: it has quotes or a variable.
func looksLikeExpression(text string) bool {
	return strings.Count(text, "'") > 1 || strings.Contains(text, "vars.") || text == "result"
}
