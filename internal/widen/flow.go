package main

import (
	"go/ast"
	"go/types"
	"slices"
)

// translator runs a function on symbols.
type translator struct {
	*source
	graph
	mask      *mask
	variables []*value // every leaf so far
	call      *activation
	depth     int // of loops
}

// activation is one call of a function.
type activation struct {
	names   map[types.Object]*value
	results []*value
	left    *value // true in the lanes that have returned, or gone on to the loop's next turn
	inLoop  bool
}

// mask is a condition under which code runs, within another.
type mask struct {
	outer     *mask
	condition *node
}

// running returns which lanes run now, of those that ran under an outer mask.
func (t *translator) running(since *mask) *node {
	var narrow func(*mask) *node
	narrow = func(m *mask) *node {
		if m == since {
			return t.constant(allBits)
		}
		return t.and(narrow(m.outer), m.condition)
	}
	return narrow(t.mask)
}

func (t *translator) masked(condition *node, run func()) {
	t.mask = &mask{t.mask, condition}
	run()
	t.mask = t.mask.outer
}

// trial runs something apart from the code so far, and says which of the variables so far it changed, and from what.
func (t *translator) trial(run func()) (code []*node, known map[expression]*node, changed []*value, before []*node) {
	was := make([]*node, len(t.variables))
	for i, v := range t.variables {
		was[i] = v.node
	}
	code, known = t.fence(run)
	t.variables = t.variables[:len(was)]
	for i, v := range t.variables {
		if v.node != was[i] {
			changed, before = append(changed, v), append(before, was[i])
		}
	}
	return code, known, changed, before
}

// worthAJump is how many instructions cost about as much as a jump that cannot be foreseen.
const worthAJump = 40

// when runs something in the lanes where a condition holds.
func (t *translator) when(condition *node, run func()) {
	t.masked(condition, func() {
		lanes := t.running(nil)
		code, known, changed, before := t.trial(run)
		if !costly(code) {
			t.code, t.known = append(t.code, code...), known
			return
		}
		merged := t.keep(before)
		t.emit(expression{op: skip, args: [3]*node{lanes}})
		t.code = append(t.code, code...)
		t.writeBack(changed, merged)
		t.emit(expression{op: end})
		for i, v := range changed {
			v.node = merged[i]
		}
	})
}

func costly(code []*node) bool {
	for _, n := range code {
		if n.steers() {
			return true
		}
	}
	return len(code) > worthAJump
}

// keep puts values on the stack, where later code may replace them.
func (t *translator) keep(values []*node) (kept []*node) {
	for _, v := range values {
		n := &node{home: &home{}}
		if kept = append(kept, n); v != nil {
			n.feeds = []*node{t.store(n.home, v)}
		}
	}
	return kept
}

// loop runs a body with the variables that it changes on the stack. It learns which they are by trying.
func (t *translator) loop(head expression, body func() (step uint32)) {
	t.depth++
	defer func() { t.depth-- }()
	var changed []*value
	var carried []*node
	for {
		code, _, now, before := t.trial(func() {
			step := body()
			t.writeBack(changed, carried)
			t.emit(expression{op: end, bits: step})
		})
		known := len(changed)
		for i, v := range now {
			if v.node = before[i]; !slices.Contains(changed, v) {
				v.node = t.keep(before[i : i+1])[0]
				changed, carried = append(changed, v), append(carried, v.node)
			}
		}
		if len(changed) == known {
			t.emit(head)
			t.code = append(t.code, code...)
			return
		}
	}
}

// forEach runs a loop over the slice. A slice is only its length, and the index stands for the element.
func (t *translator) forEach(s *ast.RangeStmt, element types.Type) {
	left := t.copy(t.value(s.X))
	t.loop(expression{op: each}, func() uint32 {
		defer func() { left.node = t.compute("VPADDD", left.node, t.constant(allBits)) }()
		return uint32(t.inMemory(s, element, elements[t.depth-1], func(v *value) {
			t.call.names[t.Defs[s.Key.(*ast.Ident)]] = &value{target: v}
			t.masked(t.compute("VPCMPGTD", left.node, t.constant(0)), func() {
				t.emit(expression{op: while, args: [3]*node{t.running(nil)}})
				t.turn(s.Body)
			})
		}))
	})
}

// turn runs a loop's body once.
func (t *translator) turn(body *ast.BlockStmt) {
	outer := *t.call
	t.call.left, t.call.inLoop = t.copy(&value{node: t.constant(0)}), true
	t.block(body.List)
	*t.call = outer
}

// entry runs the function that is being widened.
func (t *translator) entry(f *ast.FuncDecl) {
	parameters := t.Defs[f.Name].(*types.Func).Signature().Params()
	if parameters.Len() != 2 {
		t.refuse(f, "a function that does not take a pointer and a slice")
	}
	counts := &node{home: &home{base: countsRegister, placed: true}}
	t.inMemory(f, parameters.At(0).Type().(*types.Pointer).Elem(), selfRegister, func(self *value) {
		t.inline(f, []*value{{target: self}, {node: counts}})
	})
}

// inline runs a function on its receiver, if any, and arguments.
func (t *translator) inline(f *ast.FuncDecl, arguments []*value) []*value {
	caller, signature := t.call, t.Defs[f.Name].(*types.Func).Signature()
	t.call = &activation{names: map[types.Object]*value{}, left: t.copy(&value{node: t.constant(0)})}
	defer func() { t.call = caller }()
	if signature.Recv() != nil {
		t.call.names[signature.Recv()], arguments = t.copy(arguments[0]), arguments[1:]
	}
	for i, argument := range arguments {
		t.call.names[signature.Params().At(i)] = t.copy(argument)
	}
	for result := range signature.Results().Variables() {
		v := t.declare(f, result.Type(), func() *node { return nil })
		if result.Name() != "" {
			v = t.zero(f, result.Type())
		}
		t.call.names[result], t.call.results = v, append(t.call.results, v)
	}
	t.block(f.Body.List)
	return t.call.results
}
