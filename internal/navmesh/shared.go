package navmesh

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"weak"
)

// SharedClosing is [Mesh.Closing], but returns the overlay that was made before if anybody still holds it.
// So one goroutine can do ahead of time what another will need. Its zones may come in any order.
func (m *Mesh) SharedClosing(zones []int) *Mesh {
	if m = m.Open(); len(zones) == 0 {
		return m
	}
	return share(m, fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(zones)))), func() *Mesh { return m.Closing(zones) })
}

// SharedField is the same for [NewField].
func SharedField(m *Mesh, goals []Point) *Field {
	key, _ := binary.Append(nil, binary.LittleEndian, goals) // fails only for a type of no fixed size
	return share(m, string(key), func() *Field { return NewField(m, goals) })
}

// shared holds a weak pointer to each result by its sharedKey, and keeps nothing alive.
var shared sync.Map

type sharedKey[T any] struct {
	mesh weak.Pointer[Mesh]
	what string
}

func share[T any](m *Mesh, what string, build func() *T) *T {
	key := sharedKey[T]{weak.Make(m), what}
	if p, ok := shared.Load(key); ok {
		if result := p.(weak.Pointer[T]).Value(); result != nil {
			return result
		}
	}
	result := build()
	p := weak.Make(result)
	shared.Store(key, p)
	runtime.AddCleanup(result, func(key sharedKey[T]) { shared.CompareAndDelete(key, p) }, key)
	return result
}
