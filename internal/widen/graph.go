package main

import (
	"maps"
	"slices"
)

// node is eight lanes of 32 bits: the result of an instruction, a constant, or what lies somewhere in memory.
type node struct {
	expression
	home    *home   // where it is kept, if it is
	feeds   []*node // the stores that put it there, if it differs from one way through the code to another
	live    bool
	stretch int // of straight code, in which it is computed
}

// expression is all that decides a node's value.
type expression struct {
	op   string   // an instruction; or one of those below
	args [3]*node // in the assembler's order: the one that may be in memory first
	bits uint32   // of a constant
}

// The operations that are not one instruction. A node with none is only memory.
const (
	constant = "constant"
	store    = "store"  // its argument, to its home
	skip     = "skip"   // to the matching end, if its argument is false in every lane
	each     = "each"   // repeat up to the matching end, for one element of the slice after another
	while    = "while"  // leave that loop, if its argument is false in every lane
	repeat   = "repeat" // likewise, as many times as its bits say
	end      = "end"
)

// home is 32 bytes of memory.
type home struct {
	base   string // a register; empty for the stack
	offset int
	placed bool
}

// graph is the code so far.
type graph struct {
	code  []*node
	known map[expression]*node // computed on every way to this point
}

func newGraph() graph { return graph{known: map[expression]*node{}} }

func (g *graph) constant(bits uint32) *node {
	e := expression{op: constant, bits: bits}
	if g.known[e] == nil {
		g.known[e] = &node{expression: e}
	}
	return g.known[e]
}

const allBits = ^uint32(0)

func (n *node) is(bits uint32) bool { return n.op == constant && n.bits == bits }

// compute returns the result of an instruction, whose operands are given left to right.
func (g *graph) compute(op string, operands ...*node) *node {
	e := expression{op: op}
	copy(e.args[:], operands)
	if slices.Reverse(e.args[:min(2, len(operands))]); g.known[e] == nil {
		g.known[e] = g.emit(e)
	}
	return g.known[e]
}

func (g *graph) emit(e expression) *node {
	g.code = append(g.code, &node{expression: e})
	return g.code[len(g.code)-1]
}

func (g *graph) store(to *home, value *node) *node {
	n := g.emit(expression{op: store, args: [3]*node{value}})
	n.home = to
	return n
}

// inverse returns what a node is the negation of, or nil.
func (n *node) inverse() *node {
	if n.op == "VXORPS" && n.args[0].is(allBits) {
		return n.args[1]
	}
	return nil
}

func (g *graph) not(a *node) *node {
	if a.inverse() != nil {
		return a.inverse()
	}
	return g.compute("VXORPS", a, g.constant(allBits))
}

func (g *graph) and(a, b *node) *node {
	switch {
	case a.is(allBits):
		return b
	case b.is(allBits):
		return a
	case b.inverse() != nil:
		return g.compute("VANDNPS", b.inverse(), a)
	case a.inverse() != nil:
		return g.compute("VANDNPS", a.inverse(), b)
	}
	return g.compute("VANDPS", a, b)
}

func (g *graph) or(a, b *node) *node {
	if a.is(0) {
		return b
	}
	return g.compute("VORPS", a, b)
}

// choose returns yes in the lanes where a condition holds, and no in the rest.
func (g *graph) choose(condition, yes, no *node) *node {
	switch {
	case no == nil, yes == no, condition.is(allBits):
		return yes
	case no.is(0):
		return g.and(condition, yes)
	case yes.is(0):
		return g.and(g.not(condition), no)
	case yes.is(allBits):
		return g.or(no, condition)
	case condition.inverse() != nil:
		return g.choose(condition.inverse(), no, yes)
	}
	return g.compute("VBLENDVPS", no, yes, condition)
}

// fence runs something, and returns its code without adding it, and what will be known if that is added as it is.
func (g *graph) fence(run func()) (code []*node, known map[expression]*node) {
	before := *g
	g.code, g.known = nil, maps.Clone(g.known)
	run()
	code, known, *g = g.code, g.known, before
	return code, known
}

// prune drops the code on which nothing that the caller sees depends.
func prune(code []*node) []*node {
	var mark func(*node)
	mark = func(n *node) {
		if n != nil && !n.live {
			n.live = true
			for _, source := range slices.Concat(n.args[:], n.feeds) {
				mark(source)
			}
		}
	}
	for _, n := range code {
		if n.steers() || n.op == store && n.home.base != "" {
			mark(n)
		}
	}
	return slices.DeleteFunc(code, func(n *node) bool { return !n.live })
}

// steers reports whether a node ends a stretch of straight code.
func (n *node) steers() bool {
	return n.op == skip || n.op == each || n.op == while || n.op == repeat || n.op == end
}
