package config

import (
	"encoding/json"
	"slices"

	"github.com/throng-crowd/throng/internal/files"
)

// Rewrite returns the tree with each value replaced by what change makes of it, as JSON, unless that is nil.
// What is put in stands where the value did, so mistakes in it are still found in the user's file.
func (n *Node) Rewrite(change func(*Node) any) *Node {
	if n == nil {
		return nil
	}
	if value := change(n); value != nil {
		text, _ := json.Marshal(value)
		if fresh, err := Parse(files.Ref{}, text); err == nil {
			return fresh.movedTo(n.at)
		}
	}
	return n.mapped(func(child *Node) *Node { return child.Rewrite(change) })
}

func (n *Node) mapped(change func(*Node) *Node) *Node {
	other := *n
	other.members, other.elements = slices.Clone(n.members), slices.Clone(n.elements)
	for i := range other.members {
		other.members[i].value = change(other.members[i].value)
	}
	for i := range other.elements {
		other.elements[i] = change(other.elements[i])
	}
	return &other
}

func (n *Node) movedTo(at position) *Node {
	other := n.mapped(func(child *Node) *Node { return child.movedTo(at) })
	other.at = at
	for i := range other.members {
		other.members[i].at = at
	}
	return other
}
