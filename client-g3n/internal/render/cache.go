package render

// patience is how many frames a thing may go undrawn before the graphics card's copy is dropped.
const patience = 120

// cache holds the graphics card's copies of things that never change.
type cache[K comparable, V interface{ release() }] struct {
	entries map[K]*entry[V]
}

type entry[V any] struct {
	value V
	idle  int // frames
}

// get returns the copy of key, made by upload if there is none.
func (c *cache[K, V]) get(key K, upload func() V) V {
	e := c.entries[key]
	if e == nil {
		if c.entries == nil {
			c.entries = map[K]*entry[V]{}
		}
		e = &entry[V]{value: upload()}
		c.entries[key] = e
	}
	e.idle = 0
	return e.value
}

// sweep ends a frame.
func (c *cache[K, V]) sweep() {
	for key, e := range c.entries {
		if e.idle++; e.idle > patience {
			e.value.release()
			delete(c.entries, key)
		}
	}
}
