// Package formula turns the expressions in behaviours into closures.
//
// The syntax is expr's (https://expr-lang.org), and so is the parser. Its virtual machine
// allocates, so this package gives the tree its types and compiles it: every value is a
// float64, as in [person.Value], and evaluation allocates nothing.
package formula

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

// Term is a value that can be worked out from an environment of type E.
type Term[E any] struct {
	Type person.Type
	Eval func(E) float64

	Words []string                           // if any, the only texts that it can equal
	Parse func(text string) (float64, error) // if set, reads a text that this number is compared with

	name    string   // if it is just a name
	literal ast.Node // if it is just a literal
}

// Vocabulary is all that an expression may mention.
type Vocabulary[E any] struct {
	Names map[string]Term[E]                            // such as "elapsed" and "player.near"
	Calls map[string]func(name string) (Term[E], error) // functions of one name in quotes
}

// Formula is a compiled expression.
type Formula[E any] struct {
	Term[E]
	Reads  []string // the names and functions that it mentions
	Limits []Limit
}

// Limit is a constant that a name is compared with.
type Limit struct {
	Name  string
	Value float64
}

// Mistake is something wrong with an expression, so many characters into it.
type Mistake struct {
	Offset  int
	Message string
}

// straightQuotes undoes what a word processor makes of signal('alarm').
var straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)

// Compile reads an expression. The formula is of use only if there are no mistakes.
func Compile[E any](text string, words *Vocabulary[E]) (Formula[E], []Mistake) {
	tree, err := parser.Parse(text)
	if err != nil {
		tree, err = parser.Parse(straightQuotes.Replace(text))
	}
	if err != nil {
		return Formula[E]{}, []Mistake{syntaxMistake(text, err)}
	}
	c := compiler[E]{words: words}
	c.Term, _ = c.compile(tree.Node)
	return c.Formula, c.mistakes
}

func syntaxMistake(text string, err error) Mistake {
	var located *file.Error
	if strings.TrimSpace(text) == "" || !errors.As(err, &located) {
		return Mistake{0, `this is not an expression; write one such as "elapsed > 2"`}
	}
	message := "cannot read the expression: " + located.Message
	switch {
	case strings.Contains(located.Message, `"="`):
		message += "; to compare, write =="
	case strings.Contains(located.Message, "EOF"):
		message = "the expression ends too soon; complete it, or close its bracket"
	case strings.Contains(located.Message, `":"`), strings.Contains(located.Message, "bad number"):
		message += "; put a time in single quotes, as in '10:30' or '90s'"
	}
	return Mistake{located.From, message}
}

type compiler[E any] struct {
	Formula[E]
	words    *Vocabulary[E]
	mistakes []Mistake
}

// refuse records a mistake. Whatever holds the node then stays quiet, so that it is reported once.
func (c *compiler[E]) refuse(node ast.Node, format string, args ...any) (Term[E], bool) {
	c.mistakes = append(c.mistakes, Mistake{start(node), fmt.Sprintf(format, args...)})
	return Term[E]{}, false
}

// start returns the offset of a node's first token; the parser records that of its operator.
func start(node ast.Node) int {
	switch n := node.(type) {
	case *ast.MemberNode:
		return start(n.Node)
	case *ast.BinaryNode:
		return start(n.Left)
	case *ast.CallNode:
		return start(n.Callee)
	}
	return node.Location().From
}

func (c *compiler[E]) compile(node ast.Node) (Term[E], bool) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant[E](n, person.Number, float64(n.Value)), true
	case *ast.FloatNode:
		return constant[E](n, person.Number, n.Value), true
	case *ast.BoolNode:
		return constant[E](n, person.Bool, person.Truth(n.Value)), true
	case *ast.StringNode:
		return constant[E](n, person.Text, person.Symbol(n.Value)), true
	case *ast.IdentifierNode, *ast.MemberNode:
		return c.lookUp(n)
	case *ast.CallNode:
		return c.call(n, path(n.Callee), n.Arguments)
	case *ast.BuiltinNode:
		return c.call(n, n.Name, n.Arguments)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.conditional(n)
	}
	return c.refuse(node, "a behaviour cannot work out %s; use numbers, text, names, operators and functions", node)
}

// typed compiles a node that must have the given type.
func (c *compiler[E]) typed(node ast.Node, want person.Type) (Term[E], bool) {
	term, ok := c.compile(node)
	if ok && term.Type != want {
		return c.refuse(node, "%s is %s, but %s is needed here", node, term.Type, want)
	}
	return term, ok
}

func constant[E any](node ast.Node, t person.Type, value float64) Term[E] {
	return Term[E]{Type: t, Eval: func(E) float64 { return value }, literal: node}
}

func (c *compiler[E]) lookUp(node ast.Node) (Term[E], bool) {
	name := path(node)
	term, ok := c.words.Names[name]
	if ok {
		term.name = name
		c.Reads = append(c.Reads, name)
		return term, true
	}
	if _, ok := c.words.Calls[name]; ok {
		return c.refuse(node, "%s is a function; write %s('NAME')", name, name)
	}
	known := slices.Sorted(maps.Keys(c.words.Names))
	for _, k := range known {
		if strings.HasPrefix(k, name+".") || strings.HasSuffix(k, "."+name) {
			return c.refuse(node, "unknown name %q; did you mean %q?", name, k)
		}
	}
	if rest, ok := strings.CutPrefix(name, "vars."); ok {
		return c.refuse(node, "%s", UnknownVariable(rest, known))
	}
	return c.refuse(node, "%s", diag.Unknown("name", name, known))
}

// UnknownVariable words the mistake of a variable that is not among a vocabulary's names.
func UnknownVariable(name string, names []string) string {
	var variables []string
	for _, n := range names {
		if variable, ok := strings.CutPrefix(n, "vars."); ok {
			variables = append(variables, variable)
		}
	}
	return diag.Unknown("variable", name, variables) + ` (an NPC or a behaviour declares it under "vars")`
}

// path returns a dotted name as it was written.
func path(node ast.Node) string {
	if member, ok := node.(*ast.MemberNode); ok {
		if property, ok := member.Property.(*ast.StringNode); ok {
			return path(member.Node) + "." + property.Value
		}
	}
	return node.String()
}
