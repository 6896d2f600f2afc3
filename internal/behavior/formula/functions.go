package formula

import (
	"maps"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

var (
	ofOne = map[string]func(float64) float64{"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round}
	ofTwo = map[string]func(a, b float64) float64{"min": math.Min, "max": math.Max}
)

func (c *compiler[E]) call(node ast.Node, name string, args []ast.Node) (Term[E], bool) {
	switch {
	case ofOne[name] != nil && len(args) == 1:
		term, ok := c.typed(args[0], person.Number)
		f, eval := ofOne[name], term.Eval
		return Term[E]{Eval: func(e E) float64 { return f(eval(e)) }}, ok
	case ofOne[name] != nil:
		return c.refuse(node, "%s takes one number", name)
	case ofTwo[name] != nil && len(args) == 2:
		left, leftOK := c.typed(args[0], person.Number)
		right, rightOK := c.typed(args[1], person.Number)
		return combine(person.Number, ofTwo[name], left, right), leftOK && rightOK
	case ofTwo[name] != nil:
		return c.refuse(node, "%s takes two numbers", name)
	case c.words.Calls[name] != nil:
		return c.callWithName(node, name, args)
	}
	if _, ok := c.words.Names[name]; ok {
		return c.refuse(node, "%s is not a function; leave out the brackets", name)
	}
	known := slices.AppendSeq(slices.AppendSeq(slices.Collect(maps.Keys(c.words.Calls)), maps.Keys(ofOne)), maps.Keys(ofTwo))
	return c.refuse(node, "%s", diag.Unknown("function", name, known))
}

func (c *compiler[E]) callWithName(node ast.Node, name string, args []ast.Node) (Term[E], bool) {
	var text *ast.StringNode
	if len(args) == 1 {
		text, _ = args[0].(*ast.StringNode)
	}
	if text == nil {
		return c.refuse(node, "%s takes one name in quotes, as in %s('NAME')", name, name)
	}
	term, err := c.words.Calls[name](text.Value)
	if err != nil {
		return c.refuse(text, "%v", err)
	}
	c.Reads = append(c.Reads, name)
	return term, true
}
