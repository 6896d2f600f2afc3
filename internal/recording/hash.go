package recording

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
)

// Hash stands for the state of a world after a tick.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// MarshalText spares the hash from JSON's numbers, which would round it.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// hasher works out hashes, and allocates nothing once warm.
type hasher struct {
	digest xxhash.Digest
	data   []byte
}

// of covers the clock, the pool, the closures, and each body's exact motion and state.
// What people have in mind is left to show in those.
func (h *hasher) of(f *sim.Frame) Hash {
	h.digest.Reset()
	h.data = binary.LittleEndian.AppendUint64(h.data[:0], math.Float64bits(f.Clock))
	h.words(f.Tick, uint32(f.Live), uint32(f.Pool), uint32(len(f.People)), uint32(len(f.Players)))
	for i := range f.People {
		h.person(&f.People[i])
		if len(h.data) >= 16<<10 {
			h.digest.Write(h.data)
			h.data = h.data[:0]
		}
	}
	for _, p := range f.Players {
		h.words(p.Key, p.ID, p.Seq, uint32(p.Poly))
	}
	for _, c := range f.Closed.All() {
		h.words(uint32(c.Zone))
	}
	h.digest.Write(h.data)
	return Hash(h.digest.Sum64())
}

func (h *hasher) person(p *sim.Person) {
	h.words(p.ID, math.Float32bits(p.Heading), p.Watching, uint32(p.Config)<<16|uint32(p.Appearance), uint32(p.State)<<16|uint32(p.Clip))
	h.vector(p.Pos)
	h.vector(p.Vel)
	h.vector(p.Offset)
}

func (h *hasher) vector(v geom.Vec3) {
	h.words(math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z))
}

func (h *hasher) words(words ...uint32) {
	for _, w := range words {
		h.data = binary.LittleEndian.AppendUint32(h.data, w)
	}
}
