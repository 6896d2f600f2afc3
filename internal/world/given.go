package world

// Gives reports whether the world's files set the value under the keys, for a default that depends on the level.
func (w *World) Gives(keys ...string) bool { return !w.root.Get(keys...).IsNull() }
