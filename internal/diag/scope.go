package diag

import (
	"slices"
	"strconv"
)

// A Locator finds a setting in the user's files from its path of keys and indices.
// For a path that the user did not write, it gives the nearest enclosing value.
type Locator interface {
	Locate(path []string) Place
}

// Scope lets a package report on its own settings without knowing where they came from.
type Scope struct {
	list    *List
	locator Locator
	path    []string
}

// NewScope returns the outermost scope, which adds to list. The locator may be nil.
func NewScope(list *List, locator Locator) Scope { return Scope{list: list, locator: locator} }

// In returns the scope of a value nested under the keys.
func (s Scope) In(keys ...string) Scope {
	s.path = slices.Concat(s.path, keys)
	return s
}

// Index returns the scope of an array's element.
func (s Scope) Index(i int) Scope { return s.In(strconv.Itoa(i)) }

// Place returns where the scope's value stands.
func (s Scope) Place() Place {
	if s.locator == nil {
		return Place{}
	}
	return s.locator.Locate(s.path)
}

// Add records a problem that was made elsewhere.
func (s Scope) Add(p *Problem) { *s.list = append(*s.list, p) }

// Errorf records a mistake in the scope's value.
func (s Scope) Errorf(format string, args ...any) { s.Add(Errorf(s.Place(), format, args...)) }

// Warnf records something that is allowed, but probably not meant.
func (s Scope) Warnf(format string, args ...any) {
	p := Errorf(s.Place(), format, args...)
	p.Warning = true
	s.Add(p)
}

// Unknown records that name is none of the known names of some kind, such as "state".
func (s Scope) Unknown(kind, name string, known []string) {
	s.Errorf("%s", Unknown(kind, name, known))
}
