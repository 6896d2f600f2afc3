// Package rng gives random streams that are named rather than shared: the same
// keys give the same numbers, whatever else was drawn, on whichever thread.
package rng

import "math"

// Stream is a SplitMix64 generator (Steele, Lea and Flood 2014). It is eight bytes, so
// everyone can own one, and a pointer to it is a math/rand/v2 Source.
type Stream struct{ state uint64 }

const golden = 0x9e3779b97f4a7c15

// New returns the stream named by the keys: say the seed, a population, an ordinal and a purpose.
func New(keys ...uint64) Stream {
	var s Stream
	for _, key := range keys {
		s = s.Sub(key)
	}
	return s
}

// Sub returns an independent stream named by s, as it stands, and one more key.
func (s Stream) Sub(key uint64) Stream { return Stream{mix(s.state + golden + mix(key))} }

// Key turns a name into a key, by FNV-1a.
func Key(name string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(name) {
		h = (h ^ uint64(name[i])) * 1099511628211
	}
	return h
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.state += golden
	return mix(s.state)
}

// Float64 returns a number in [0, 1).
func (s *Stream) Float64() float64 { return float64(s.Uint64()>>11) / (1 << 53) }

// Float32 returns a number in [0, 1).
func (s *Stream) Float32() float32 { return float32(s.Uint64()>>40) / (1 << 24) }

// Between returns a number from low up to high.
func (s *Stream) Between(low, high float32) float32 { return low + (high-low)*s.Float32() }

// IntN returns an integer in [0, n), for n below 2³².
func (s *Stream) IntN(n int) int { return int((s.Uint64() >> 32) * uint64(n) >> 32) }

// Normal returns a standard normal number, by the Box–Muller transform.
func (s *Stream) Normal() float64 {
	return math.Sqrt(-2*math.Log(1-s.Float64())) * math.Cos(2*math.Pi*s.Float64())
}
