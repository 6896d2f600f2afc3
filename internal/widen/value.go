package main

import (
	"go/ast"
	"go/types"
)

// value is a number or a bool, a struct of values, or a pointer. Those of variables change as the function runs.
type value struct {
	node   *node // nil until it is first set
	fields []*value
	target *value
	owner  *mask // under which it was declared; only the lanes of that one ever read it
}

// leaves returns a value's numbers and bools, in the order of their fields.
func (v *value) leaves() (leaves []*value) {
	if v.fields == nil {
		return []*value{v}
	}
	for _, f := range v.fields {
		leaves = append(leaves, f.leaves()...)
	}
	return leaves
}

// declare returns a variable whose leaves start, one by one, as next says.
func (t *translator) declare(at ast.Node, of types.Type, next func() *node) *value {
	v := &value{owner: t.mask}
	if s, ok := of.Underlying().(*types.Struct); ok {
		for f := range s.Fields() {
			v.fields = append(v.fields, t.declare(at, f.Type(), next))
		}
		return v
	}
	if b, ok := of.Underlying().(*types.Basic); !ok || b.Kind() != types.Float32 && b.Kind() != types.Int32 && b.Kind() != types.Bool {
		t.refuse(at, "a value of type "+of.String())
	}
	v.node = next()
	t.variables = append(t.variables, v)
	return v
}

func (t *translator) zero(at ast.Node, of types.Type) *value {
	return t.declare(at, of, func() *node { return t.constant(0) })
}

// copy returns a new variable that starts as a value stands.
func (t *translator) copy(v *value) *value {
	c := &value{node: v.node, target: v.target, owner: t.mask}
	for _, f := range v.fields {
		c.fields = append(c.fields, t.copy(f))
	}
	if c.node != nil {
		t.variables = append(t.variables, c)
	}
	return c
}

// assign sets a variable, in the lanes that are running.
func (t *translator) assign(to, from *value) {
	sources := from.leaves()
	for i, leaf := range to.leaves() {
		leaf.node = t.choose(t.running(leaf.owner), sources[i].node, leaf.node)
	}
}

// inMemory runs something on a struct that a register points to, and then stores the fields that it changed.
func (t *translator) inMemory(at ast.Node, of types.Type, base string, use func(*value)) (bytes int) {
	var loaded []*node
	v := t.declare(at, of, func() *node {
		loaded = append(loaded, &node{home: &home{base: base, offset: 32 * len(loaded), placed: true}})
		return loaded[len(loaded)-1]
	})
	use(v)
	t.writeBack(v.leaves(), loaded)
	return 32 * len(loaded)
}

// writeBack stores each variable that has changed where it was read from, as if all at once.
func (t *translator) writeBack(variables []*value, read []*node) {
	values := make([]*node, len(variables))
	for i, v := range variables {
		if values[i] = v.node; v.node != read[i] && v.node.op == "" {
			values[i] = t.emit(expression{op: "VMOVUPS", args: [3]*node{v.node}})
		}
	}
	for i, was := range read {
		if values[i] != was {
			was.feeds = append(was.feeds, t.store(was.home, values[i]))
		}
	}
}
