package behavior

import (
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/note"
	"github.com/throng-crowd/throng/internal/person"
)

type takeNote struct {
	Kind  string        `json:"kind" required:"true" doc:"What happened, in a word of your choice. A study counts the notes of each kind."`
	Name  string        `json:"name" doc:"Any text to go with it, such as a place or a cause."`
	Value *person.Value `json:"value" doc:"A number to go with it, or an expression in a string."`
}

func (a *takeNote) compile(c *compiler, at diag.Scope, s *state) task {
	s.stands = true
	if strings.TrimSpace(a.Kind) == "" {
		at.In("kind").Errorf(`the note has no kind; write a word for what happened, such as "bought"`)
	}
	task := &noting{note: note.Note{Kind: a.Kind, Name: a.Name}}
	if a.Value != nil && a.Value.Type == person.Bool {
		at.In("value").Errorf("a note's value cannot be true or false; write a number, or an expression in a string")
	} else if a.Value != nil {
		task.value = c.value(at.In("value"), *a.Value, person.Number)
	}
	return task
}

type noting struct {
	passive
	note  note.Note
	value func(*thought) float64 // or nil
}

func (n *noting) start(t *thought) result {
	taken := n.note
	if n.value != nil {
		taken.Value = n.value(t)
	}
	t.note(taken)
	return done
}
