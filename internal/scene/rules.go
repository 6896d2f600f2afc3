package scene

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Pattern matches whole names, in either case. In its text, * is any run of characters and ? any one.
type Pattern struct {
	Text    string
	matcher *regexp.Regexp
}

// NewPattern compiles a pattern. Any text is one.
func NewPattern(text string) Pattern {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(text, "?"))
	expression := strings.NewReplacer(`\\`, `\\`, `\*`, ".*", `\?`, ".").Replace(quoted)
	return Pattern{text, regexp.MustCompile("(?is)^" + expression + "$")}
}

// Matches reports whether the name fits the pattern.
func (p Pattern) Matches(name string) bool { return p.matcher.MatchString(name) }

// Rules apply [Settings.Markup] to names, and remember which patterns were of use.
type Rules struct {
	rules []rule
	names []string
}

type rule struct {
	Pattern
	markup Markup
	used   bool
}

// NewRules compiles the patterns.
func NewRules(markup map[string]Markup) *Rules {
	shortestFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	r := &Rules{}
	for _, text := range slices.SortedFunc(maps.Keys(markup), shortestFirst) {
		r.rules = append(r.rules, rule{Pattern: NewPattern(text), markup: markup[text]})
	}
	return r
}

// For returns what the rules say of a thing that goes by any of the names.
func (r *Rules) For(names ...string) Markup {
	var m Markup
	if len(r.rules) > 0 {
		r.names = append(r.names, names...)
	}
	for i := range r.rules {
		if rule := &r.rules[i]; slices.ContainsFunc(names, rule.Matches) {
			m, rule.used = rule.markup.Over(m), true
		}
	}
	return m
}

// Unused returns the patterns that have matched nothing.
func (r *Rules) Unused() (patterns []string) {
	for _, rule := range r.rules {
		if !rule.used {
			patterns = append(patterns, rule.Text)
		}
	}
	return patterns
}

// Names returns the names that the patterns were tried on, in order and without repeats.
func (r *Rules) Names() []string {
	names := slices.Compact(slices.Sorted(slices.Values(r.names)))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
