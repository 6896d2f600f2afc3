package config

import "slices"

// Merge lays a JSON merge patch (RFC 7396) over a tree: objects merge key by key, null removes
// a key, and anything else replaces. Each value keeps the place where it was written, and an
// object that both have takes the patch's. Either may be nil.
func Merge(base, patch *Node) *Node {
	if patch == nil {
		return base
	}
	if !patch.IsObject() {
		return patch
	}
	merged := &Node{kind: kindObject, at: patch.at}
	if base.IsObject() {
		merged.members = slices.Clone(base.members)
	}
	for _, m := range patch.members {
		switch i := base.find(m.key); {
		case m.value.kind == kindNull && i >= 0:
			merged.members[i].value = nil
		case m.value.kind == kindNull:
		case i >= 0:
			old := merged.members[i]
			merged.members[i] = member{m.key, m.at, Merge(old.value, m.value), slices.Concat(old.repeat, m.repeat)}
		default:
			m.value = Merge(nil, m.value)
			merged.members = append(merged.members, m)
		}
	}
	merged.members = slices.DeleteFunc(merged.members, func(m member) bool { return m.value == nil })
	merged.index()
	return merged
}
