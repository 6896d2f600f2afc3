package world

import (
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/person"
)

var (
	builtinNPCs        = mustParse(files.Disk("(built-in npcs)"), person.Builtin)
	builtinBehaviors   = mustParse(files.Disk("(built-in behaviors)"), behavior.Builtin)
	builtinPopulations = mustParse(files.Disk("(built-in populations)"), []byte(`{"ambient": {"kind": "ambient"}}`))
)

func mustParse(file files.Ref, text []byte) *config.Node {
	tree, err := config.Parse(file, text)
	if err != nil {
		panic("world: " + err.Error())
	}
	return tree
}

// withBuiltins adds what every world has. An NPC with a built-in's name adjusts it; a behaviour
// replaces it, since the states of two machines would make no sense together.
func withBuiltins(root *config.Node) *config.Node {
	replace := func(_, own *config.Node) *config.Node { return own }
	root = root.With("npcs", under(root.Get("npcs"), builtinNPCs, config.Merge))
	root = root.With("behaviors", under(root.Get("behaviors"), builtinBehaviors, replace))
	if root.Get("populations") == nil {
		root = root.With("populations", builtinPopulations)
	}
	return root
}

// under returns a world's own entries with the built-in ones, joining those that have one name.
func under(own, builtin *config.Node, join func(builtin, own *config.Node) *config.Node) *config.Node {
	if own == nil {
		return builtin
	}
	for _, name := range builtin.Keys() {
		entry := builtin.Get(name)
		if own.Get(name) != nil {
			entry = join(entry, own.Get(name))
		}
		own = own.With(name, entry)
	}
	return own
}

// benchBuiltins keeps the built-in NPCs out of the draw in a world that lists its own, unless it lists
// them too. It runs after decoding, so that an NPC that extends one of them inherits its chance.
func (w *World) benchBuiltins(written, patched *config.Node) {
	if len(written.Keys()) == 0 || len(patched.Keys()) == 0 {
		return
	}
	for _, name := range builtinNPCs.Keys() {
		if npc, ok := w.NPCs[name]; ok && patched.Get(name) == nil {
			npc.Chance = 0
			w.NPCs[name] = npc
		}
	}
}
