package main

import (
	"go/ast"
	goconstant "go/constant"
	"go/token"
	"go/types"
	"math"
)

const signBit = 1 << 31

// values evaluates expressions in order, and keeps each as it stood.
func (t *translator) values(list ...ast.Expr) (values []*value) {
	for _, e := range list {
		if call, ok := e.(*ast.CallExpr); ok && t.Types[e].Value == nil {
			for _, v := range t.invoke(call) {
				values = append(values, t.copy(v))
			}
		} else {
			values = append(values, t.copy(t.value(e)))
		}
	}
	return values
}

// value evaluates an expression. For a variable, or a field of one, it returns the variable itself.
func (t *translator) value(expression ast.Expr) *value {
	if known := t.Types[expression]; known.Value != nil {
		return &value{node: t.constant(bitsOf(known))}
	}
	switch e := expression.(type) {
	case *ast.ParenExpr:
		return t.value(e.X)
	case *ast.Ident:
		if v := t.call.names[t.Uses[e]]; v != nil {
			return v
		}
	case *ast.SelectorExpr:
		if selection := t.Selections[e]; selection != nil && selection.Kind() == types.FieldVal {
			return field(t.value(e.X), selection.Index())
		}
	case *ast.IndexExpr:
		if element := t.value(e.Index).target; element != nil {
			return element
		}
	case *ast.SliceExpr:
		if e.Low == nil && e.High != nil {
			return t.value(e.High)
		}
	case *ast.CompositeLit:
		return t.literal(e)
	case *ast.CallExpr:
		return t.invoke(e)[0]
	case *ast.UnaryExpr:
		return t.unary(e)
	case *ast.BinaryExpr:
		return t.binary(e)
	}
	t.refuse(expression, "this expression")
	return nil
}

func is(t types.Type, kind types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&kind != 0
}

func bitsOf(c types.TypeAndValue) uint32 {
	switch {
	case is(c.Type, types.IsFloat):
		f, _ := goconstant.Float32Val(c.Value)
		return math.Float32bits(f)
	case is(c.Type, types.IsInteger):
		i, _ := goconstant.Int64Val(c.Value)
		return uint32(i)
	case goconstant.BoolVal(c.Value):
		return allBits
	}
	return 0
}

// field follows a path of fields, through pointers.
func field(v *value, path []int) *value {
	for _, i := range path {
		if v.target != nil {
			v = v.target
		}
		v = v.fields[i]
	}
	return v
}

func (t *translator) literal(e *ast.CompositeLit) *value {
	v := t.zero(e, t.TypeOf(e))
	for i, element := range e.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			_, path, _ := types.LookupFieldOrMethod(t.TypeOf(e), false, t.Uses[keyed.Key.(*ast.Ident)].Pkg(), keyed.Key.(*ast.Ident).Name)
			i, element = path[0], keyed.Value
		}
		t.assign(v.fields[i], t.value(element))
	}
	return v
}

func (t *translator) unary(e *ast.UnaryExpr) *value {
	switch v := t.value(e.X); {
	case e.Op == token.AND:
		return &value{target: v}
	case e.Op == token.NOT:
		return &value{node: t.not(v.node)}
	case e.Op == token.SUB && is(t.TypeOf(e), types.IsFloat):
		return &value{node: t.compute("VXORPS", v.node, t.constant(signBit))}
	}
	t.refuse(e, "this operator")
	return nil
}

func (t *translator) binary(e *ast.BinaryExpr) *value {
	left := t.copy(t.value(e.X))
	var right *node
	switch e.Op {
	case token.LAND:
		t.masked(left.node, func() { right = t.value(e.Y).node })
		return &value{node: t.and(left.node, right)}
	case token.LOR:
		t.masked(t.not(left.node), func() { right = t.value(e.Y).node })
		return &value{node: t.or(left.node, right)}
	}
	return t.operate(e, e.Op, t.TypeOf(e.X), left, t.value(e.Y))
}

var (
	onFloats = map[token.Token]string{
		token.ADD: "VADDPS", token.SUB: "VSUBPS", token.MUL: "VMULPS", token.QUO: "VDIVPS",
		token.EQL: "VCMPPS $0,", token.LSS: "VCMPPS $1,", token.LEQ: "VCMPPS $2,", token.GEQ: "VCMPPS $13,", token.GTR: "VCMPPS $14,",
	}
	onIntegers = map[token.Token]string{token.EQL: "VPCMPEQD", token.GTR: "VPCMPGTD"}
)

func (t *translator) operate(at ast.Node, operator token.Token, of types.Type, a, b *value) *value {
	switch {
	case operator == token.NEQ:
		return &value{node: t.not(t.operate(at, token.EQL, of, a, b).node)}
	case a.fields != nil:
		all := t.constant(allBits)
		for i := range a.fields {
			all = t.and(all, t.operate(at, operator, of.Underlying().(*types.Struct).Field(i).Type(), a.fields[i], b.fields[i]).node)
		}
		return &value{node: all}
	case is(of, types.IsFloat) && onFloats[operator] != "":
		return &value{node: t.compute(onFloats[operator], a.node, b.node)}
	case is(of, types.IsInteger) && onIntegers[operator] != "":
		return &value{node: t.compute(onIntegers[operator], a.node, b.node)}
	}
	t.refuse(at, operator.String()+" on "+of.String())
	return nil
}

// invoke evaluates a call.
func (t *translator) invoke(e *ast.CallExpr) []*value {
	var function types.Object
	var arguments []*value
	switch callee := e.Fun.(type) {
	case *ast.Ident:
		function = t.Uses[callee]
	case *ast.SelectorExpr:
		if function = t.Uses[callee.Sel]; t.Selections[callee] != nil {
			arguments = append(arguments, t.receiver(callee))
		}
	}
	if function == types.Universe.Lookup("len") {
		return []*value{t.value(e.Args[0])}
	}
	f := t.functions[function]
	if f == nil {
		t.refuse(e, "this call")
	}
	arguments = append(arguments, t.values(e.Args...)...)
	if n := t.instruction(function.Name(), arguments); n != nil {
		return []*value{{node: n}}
	}
	return t.inline(f, arguments)
}

func (t *translator) receiver(callee *ast.SelectorExpr) *value {
	selection := t.Selections[callee]
	v := field(t.value(callee.X), selection.Index()[:len(selection.Index())-1])
	if v.target != nil {
		v = v.target
	}
	if _, byPointer := selection.Obj().(*types.Func).Signature().Recv().Type().(*types.Pointer); byPointer {
		return &value{target: v}
	}
	return t.copy(v)
}

// instruction returns the result of a function that is one instruction, or nil.
func (t *translator) instruction(name string, arguments []*value) *node {
	switch name {
	case "Min":
		return t.compute("VMINPS", arguments[0].node, arguments[1].node)
	case "Max":
		return t.compute("VMAXPS", arguments[0].node, arguments[1].node)
	case "Sqrt":
		return t.compute("VSQRTPS", arguments[0].node)
	case "Abs":
		return t.compute("VANDPS", arguments[0].node, t.constant(allBits-signBit))
	}
	return nil
}
