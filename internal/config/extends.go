package config

import (
	"reflect"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/limit"
)

// extendsKey names the entry of the same map that an entry starts from.
const extendsKey = "extends"

// extend returns the map with each entry laid over the one that it extends.
func (d *decoder) extend(entries *Node, of reflect.Type) *Node {
	done := map[string]*Node{}
	var resolve func(name string, chain []string) *Node
	resolve = func(name string, chain []string) *Node {
		if entry, ok := done[name]; ok {
			return entry
		}
		entry := entries.Get(name)
		chain = append(chain, name)
		link := entry.Get(extendsKey)
		switch parent, ok := link.Text(); {
		case !ok:
		case entries.Get(parent) == nil:
			others := slices.DeleteFunc(entries.Keys(), func(key string) bool { return key == name })
			d.errorf(link.at, "%s", diag.Unknown("entry to extend", parent, others))
		case slices.Contains(chain, parent):
			circle := slices.Concat(chain[slices.Index(chain, parent):], []string{parent})
			d.errorf(link.at, "%q extends itself (%s); remove one link", parent, strings.Join(circle, " → "))
		case len(chain) > limit.Nesting.Most():
			d.errorf(link.at, "%v", limit.Nesting.Passed("these entries extend each other in too long a chain; shorten it"))
		default:
			base := resolve(parent, chain)
			entry = Merge(base, KeepShort(base, entry, of))
		}
		done[name] = entry
		return entry
	}
	extended := *entries
	extended.members = slices.Clone(entries.members)
	for i, m := range entries.members {
		extended.members[i].value = resolve(m.key, nil)
	}
	return &extended
}
