// Package diag describes mistakes in a user's files: the place, what is wrong, and the cure.
//
// A loader that stops at the first mistake returns a [*Problem]. Checks that report
// everything at once add to a [List] through a [Scope].
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Place is where a problem lies. Line and Column count from one; zero is unknown.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"` // in characters
	Source string `json:"-"`                // the text of the line
}

// String returns file:line:column, less what is unknown.
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// excerpt shows the source line, cut to a readable width, with a caret under the column.
func (p Place) excerpt() string {
	const before, width = 60, 110
	line := []rune(strings.ReplaceAll(strings.TrimRight(p.Source, " \t\r\n"), "\t", " "))
	if len(line) == 0 || p.Column == 0 {
		return ""
	}
	column := min(p.Column-1, len(line))
	from := max(0, column-before)
	for from < column && line[from] == ' ' {
		from++
	}
	shown := string(line[from:min(len(line), from+width)])
	return "\n   " + shown + "\n   " + strings.Repeat(" ", column-from) + "^"
}

// Problem is one mistake, or a warning of a likely one.
type Problem struct {
	Place
	Message string `json:"message"` // what is wrong; then the cure
	Warning bool   `json:"warning,omitempty"`
}

// Errorf returns a problem at the place.
func Errorf(at Place, format string, args ...any) *Problem {
	return &Problem{Place: at, Message: fmt.Sprintf(format, args...)}
}

// Error returns the place and the message, then the source line if it is known.
func (p *Problem) Error() string {
	text := p.Message
	if p.Warning {
		text = "warning: " + text
	}
	if p.File != "" {
		text = p.Place.String() + ": " + text
	}
	return text + p.excerpt()
}

// List is any number of problems.
type List []*Problem

// Error returns the problems one below another.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Sorted returns the problems in the order of their files, without repeats.
func (l List) Sorted() List {
	l = slices.Clone(l)
	slices.SortFunc(l, func(a, b *Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(l, func(a, b *Problem) bool { return *a == *b })
}

// Err returns the sorted list if it holds more than warnings, and otherwise nil.
func (l List) Err() error {
	if slices.ContainsFunc(l, func(p *Problem) bool { return !p.Warning }) {
		return l.Sorted()
	}
	return nil
}
