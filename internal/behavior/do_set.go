package behavior

import (
	"maps"
	"slices"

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
