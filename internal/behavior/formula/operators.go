package formula

import (
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/person"
)

var arithmetic = map[string]func(a, b float64) float64{
	"+":  func(a, b float64) float64 { return a + b },
	"-":  func(a, b float64) float64 { return a - b },
	"*":  func(a, b float64) float64 { return a * b },
	"/":  func(a, b float64) float64 { return a / b },
	"%":  math.Mod,
	"**": math.Pow,
	"^":  math.Pow,
}

var comparisons = map[string]func(a, b float64) float64{
	"==": func(a, b float64) float64 { return person.Truth(a == b) },
	"!=": func(a, b float64) float64 { return person.Truth(a != b) },
	"<":  func(a, b float64) float64 { return person.Truth(a < b) },
	"<=": func(a, b float64) float64 { return person.Truth(a <= b) },
	">":  func(a, b float64) float64 { return person.Truth(a > b) },
	">=": func(a, b float64) float64 { return person.Truth(a >= b) },
}

func combine[E any](t person.Type, op func(a, b float64) float64, left, right Term[E]) Term[E] {
	a, b := left.Eval, right.Eval
	return Term[E]{Type: t, Eval: func(e E) float64 { return op(a(e), b(e)) }}
}

func (c *compiler[E]) unary(n *ast.UnaryNode) (Term[E], bool) {
	if n.Operator == "!" || n.Operator == "not" {
		term, ok := c.typed(n.Node, person.Bool)
		eval := term.Eval
		return Term[E]{Type: person.Bool, Eval: func(e E) float64 { return 1 - eval(e) }}, ok
	}
	term, ok := c.typed(n.Node, person.Number)
	if n.Operator == "+" {
		return term, ok
	}
	eval := term.Eval
	return Term[E]{Eval: func(e E) float64 { return -eval(e) }}, ok
}

func (c *compiler[E]) binary(n *ast.BinaryNode) (Term[E], bool) {
	if op := arithmetic[n.Operator]; op != nil {
		left, leftOK := c.typed(n.Left, person.Number)
		right, rightOK := c.typed(n.Right, person.Number)
		return combine(person.Number, op, left, right), leftOK && rightOK
	}
	switch n.Operator {
	case "&&", "and", "||", "or":
		left, leftOK := c.typed(n.Left, person.Bool)
		right, rightOK := c.typed(n.Right, person.Bool)
		return logic(n.Operator == "||" || n.Operator == "or", left, right), leftOK && rightOK
	case "in":
		return c.among(n)
	}
	if comparisons[n.Operator] == nil {
		return c.refuse(n, "a behaviour cannot work out the operator %q; use arithmetic, comparisons, in, && and ||", n.Operator)
	}
	left, leftOK := c.compile(n.Left)
	right, rightOK := c.compile(n.Right)
	if !leftOK || !rightOK {
		return Term[E]{}, false
	}
	return c.compare(n, n.Operator, left, right)
}

// logic works out its right side only if the left does not settle the matter.
func logic[E any](or bool, left, right Term[E]) Term[E] {
	a, b, settles := left.Eval, right.Eval, person.Truth(or)
	return Term[E]{Type: person.Bool, Eval: func(e E) float64 {
		if a(e) == settles {
			return settles
		}
		return b(e)
	}}
}

func (c *compiler[E]) compare(at ast.Node, operator string, left, right Term[E]) (Term[E], bool) {
	if !c.fit(&left, right) || !c.fit(&right, left) {
		return Term[E]{}, false
	}
	if left.Type != right.Type {
		return c.refuse(at, "this compares %s with %s; both sides need the same type", left.Type, right.Type)
	}
	if left.Type != person.Number && operator != "==" && operator != "!=" {
		return c.refuse(at, "only numbers have an order, and this is %s; use == or !=", left.Type)
	}
	return combine(person.Bool, comparisons[operator], left, right), true
}

// fit reads a literal as the other side of its comparison asks, and notes it as a limit of that side.
func (c *compiler[E]) fit(term *Term[E], other Term[E]) (ok bool) {
	if text, isText := term.literal.(*ast.StringNode); isText {
		if other.Words != nil && !slices.Contains(other.Words, text.Value) {
			_, ok = c.refuse(text, "%s", diag.Unknown(other.name, text.Value, other.Words))
			return ok
		}
		if other.Parse != nil {
			number, err := other.Parse(text.Value)
			if err != nil {
				_, ok = c.refuse(text, "%v", err)
				return ok
			}
			*term = constant[E](text, person.Number, number)
		}
	}
	if term.literal != nil && term.Type == person.Number && other.name != "" {
		var none E
		c.Limits = append(c.Limits, Limit{other.name, term.Eval(none)})
	}
	return true
}

func (c *compiler[E]) among(n *ast.BinaryNode) (Term[E], bool) {
	list, isList := n.Right.(*ast.ArrayNode)
	if !isList {
		return c.refuse(n.Right, "\"in\" needs a list, as in result in ['full', 'stuck']")
	}
	left, ok := c.compile(n.Left)
	if !ok {
		return left, false
	}
	found := constant[E](nil, person.Bool, 0)
	for _, node := range list.Nodes {
		item, itemOK := c.compile(node)
		if itemOK {
			item, itemOK = c.compare(node, "==", left, item)
		}
		found, ok = logic(true, found, item), ok && itemOK
	}
	return found, ok
}

func (c *compiler[E]) conditional(n *ast.ConditionalNode) (Term[E], bool) {
	test, testOK := c.typed(n.Cond, person.Bool)
	yes, ok := c.compile(n.Exp1)
	if !ok {
		return yes, false
	}
	no, ok := c.typed(n.Exp2, yes.Type)
	return Term[E]{Type: yes.Type, Eval: func(e E) float64 {
		if test.Eval(e) != 0 {
			return yes.Eval(e)
		}
		return no.Eval(e)
	}}, testOK && ok
}
