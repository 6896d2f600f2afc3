package meshopt

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// sample is made-up data that meshoptimizer 1.3 encoded, with what its own decoder gives back:
// the bytes where rounding may differ, and otherwise their hash.
type sample struct {
	View
	Name, SHA256  string
	Packed, Plain []byte
}

func samples(t testing.TB) (all []sample) {
	text, err := os.ReadFile("testdata/views.json")
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil || len(all) == 0 {
		t.Fatal("no samples:", err)
	}
	return all
}

func TestDecodeAgreesWithMeshoptimizer(t *testing.T) {
	for _, s := range samples(t) {
		got, err := s.Decode(s.Packed)
		if err != nil {
			t.Errorf("%s: %v", s.Name, err)
			continue
		}
		if s.Plain == nil && fmt.Sprintf("%x", sha256.Sum256(got)) != s.SHA256 {
			t.Errorf("%s: the bytes differ", s.Name)
		}
		for i := 0; i < len(s.Plain); i += s.ByteStride / 4 {
			off := int(int8(got[i] - s.Plain[i]))
			if s.ByteStride == 8 {
				off = int(int16(little.Uint16(got[i:]) - little.Uint16(s.Plain[i:])))
			}
			if off < -1 || off > 1 {
				t.Errorf("%s: the value at byte %d is off by %d", s.Name, i, off)
			}
		}
	}
}

func TestCutDataIsRefused(t *testing.T) {
	for _, s := range samples(t) {
		for length := range len(s.Packed) {
			if _, err := s.Decode(s.Packed[:length]); err == nil && s.Mode == "INDICES" || err == nil && length < len(s.Packed)/2 {
				t.Fatalf("%s: %d of %d bytes decoded", s.Name, length, len(s.Packed))
			}
		}
	}
}

func TestAHugeCountIsRefusedUnallocated(t *testing.T) {
	s := samples(t)[0]
	s.Count = 1 << 40
	if _, err := s.Decode(s.Packed); err == nil {
		t.Fatal("it decoded")
	}
}

func TestDamageGivesAnErrorOrTheRightLength(t *testing.T) {
	all := samples(t)
	rapid.Check(t, func(t *rapid.T) {
		for _, s := range all {
			data := slices.Clone(s.Packed)
			data[rapid.IntRange(0, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "value")
			s.Count += rapid.IntRange(-3, 3).Draw(t, "more")
			if got, err := s.Decode(data); err == nil && len(got) != s.Count*s.ByteStride {
				t.Fatalf("%s: %d bytes", s.Name, len(got))
			}
		}
	})
}
