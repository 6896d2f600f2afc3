package world

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/person"
)

var library = mustParse(files.Disk("(built-in library)"), behavior.Library)

// withLibrary adds those of the library's behaviours that a world names and does not define.
// The others stay out, since their variables would be everybody's.
func withLibrary(root *config.Node) *config.Node {
	var visit func(key string, n *config.Node)
	visit = func(key string, n *config.Node) {
		if text, ok := n.Text(); ok && slices.Contains([]string{"behavior", "extends", "to", "then", "else"}, key) {
			name, _, _ := strings.Cut(text, "/")
			if own := root.Get("behaviors"); own.IsObject() && own.Get(name) == nil && library.Get(name) != nil {
				root = root.With("behaviors", own.With(name, library.Get(name)))
				visit(name, library.Get(name))
			}
		}
		for _, key := range n.Keys() {
			visit(key, n.Get(key))
		}
		for _, element := range n.Elements() {
			visit(key, element)
		}
	}
	for _, key := range []string{"npcs", "behaviors", "populations"} {
		visit(key, root.Get(key))
	}
	return root
}

// shareBehaviors gives companions who have no behaviour of their own that of their group's first member,
// if it is shared, or if they do not start beside them.
func (w *World) shareBehaviors() {
	for _, npc := range w.NPCs {
		w.share(npc.Group, func(string) string { return npc.Behavior })
	}
	for _, p := range w.Populations {
		w.share(p.Group, func(npc string) string { return cmp.Or(p.Behavior, w.NPCs[npc].Behavior) })
	}
}

func (w *World) share(g *person.Group, behaviorOf func(npc string) string) {
	for i := 0; g != nil && i < len(g.With); i++ {
		m := &g.With[i]
		name := behaviorOf(m.NPC)
		if b, known := w.Behaviors[name]; known && m.Behavior == "" && (b.Shared || g.Scattered()) {
			m.Behavior = name
		}
	}
}
