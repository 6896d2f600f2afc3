package main

import (
	"go/ast"
	goconstant "go/constant"
	"go/token"
	"go/types"
)

// block runs statements. Those after one by which some lanes leave run in the other lanes only.
func (t *translator) block(list []ast.Stmt) {
	for i, s := range list {
		left := t.call.left
		before := left.node
		if t.statement(s); left.node != before && i+1 < len(list) {
			t.when(t.not(left.node), func() { t.block(list[i+1:]) })
			return
		}
	}
}

func (t *translator) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case nil:
	case *ast.BlockStmt:
		t.block(s.List)
	case *ast.ExprStmt:
		t.values(s.X)
	case *ast.DeclStmt:
		t.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		t.assignment(s)
	case *ast.IfStmt:
		t.statement(s.Init)
		condition := t.value(s.Cond).node
		if t.when(condition, func() { t.block(s.Body.List) }); s.Else != nil {
			t.when(t.not(condition), func() { t.statement(s.Else) })
		}
	case *ast.RangeStmt:
		t.rangeLoop(s)
	case *ast.ReturnStmt:
		if t.call.inLoop {
			t.refuse(s, "a return in a loop")
		}
		for i, v := range t.values(s.Results...) {
			t.assign(t.call.results[i], v)
		}
		t.assign(t.call.left, &value{node: t.constant(allBits)})
	case *ast.BranchStmt:
		if s.Tok != token.CONTINUE || s.Label != nil {
			t.refuse(s, "this "+s.Tok.String())
		}
		t.assign(t.call.left, &value{node: t.constant(allBits)})
	default:
		t.refuse(s, "this kind of statement")
	}
}

func (t *translator) declaration(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return
	}
	for _, spec := range d.Specs {
		if len(spec.(*ast.ValueSpec).Values) > 0 {
			t.refuse(spec, "var with a value; use :=")
		}
		for _, name := range spec.(*ast.ValueSpec).Names {
			t.call.names[t.Defs[name]] = t.zero(name, t.Defs[name].Type())
		}
	}
}

func (t *translator) assignment(s *ast.AssignStmt) {
	values := t.values(s.Rhs...)
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		operator := s.Tok - token.ADD_ASSIGN + token.ADD
		values[0] = t.operate(s, operator, t.TypeOf(s.Lhs[0]), t.value(s.Lhs[0]), values[0])
	}
	for i, to := range s.Lhs {
		if name, ok := to.(*ast.Ident); ok && t.Defs[name] != nil {
			t.call.names[t.Defs[name]] = values[i]
		} else if values[i].target != nil {
			t.refuse(s, "a change of a pointer")
		} else {
			t.assign(t.value(to), values[i])
		}
	}
}

func (t *translator) rangeLoop(s *ast.RangeStmt) {
	if t.depth == len(elements) {
		t.refuse(s, "loops nested so deep")
	}
	if slice, ok := t.TypeOf(s.X).(*types.Slice); ok && s.Key != nil && s.Value == nil {
		t.forEach(s, slice.Elem())
		return
	}
	var times int64
	if n := t.Types[s.X].Value; n != nil && s.Key == nil {
		times, _ = goconstant.Int64Val(n)
	}
	if times <= 0 {
		t.refuse(s, "this form of loop")
	}
	t.loop(expression{op: repeat, bits: uint32(times)}, func() uint32 {
		t.turn(s.Body)
		return 0
	})
}
