package bake

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"

	"github.com/throng-crowd/throng/internal/geom"
)

// key identifies all that a section was built from.
type key = [sha256.Size]byte

// keyOf hashes values as JSON, which follows pointers and sorts maps, so that how the settings were
// typed does not count, and a new setting cannot be forgotten.
func keyOf(inputs ...any) key {
	text, err := json.Marshal(inputs)
	if err != nil {
		panic("bake: an input cannot be hashed: " + err.Error())
	}
	return sha256.Sum256(text)
}

func hashOf(points []geom.Vec3) key {
	data, _ := binary.Append(nil, binary.LittleEndian, points) // fails only for a type of no fixed size
	return sha256.Sum256(data)
}
