package lighting

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestDecodeGivesWhatWasEncoded(t *testing.T) {
	in := courtyard()
	in.Scene.Materials[0].DoubleSided = true
	fresh, err := Bake(t.Context(), in, Settings{Quality: Draft})
	if err != nil {
		t.Fatal(err)
	}
	fresh.Notes = []string{"one", "two"}
	for _, b := range []*Baked{fresh, Unbaked()} {
		read, err := Decode(b.Encode())
		if err != nil || !reflect.DeepEqual(read.Map, b.Map) || !slices.Equal(read.Probes, b.Probes) || !slices.Equal(read.Notes, b.Notes) ||
			read.Display != b.Display || read.Shade(up) != b.Shade(up) || !bytes.Equal(read.Encode(), b.Encode()) {
			t.Errorf("the light came back changed, or not at all: %v", err)
		}
	}
}

func TestDecodeSurvivesDamage(t *testing.T) {
	data := baked(t, courtyard(), Settings{Quality: Draft}).Encode()
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.IntRange(0, len(data)-1).Draw(t, "at")
		if _, err := Decode(data[:at]); err == nil {
			t.Fatal("read a bake that was cut short")
		}
		changed := slices.Clone(data)
		changed[at] = rapid.Byte().Draw(t, "to")
		if b, err := Decode(changed); err == nil && (len(b.Map.Pixels) != 4*b.Map.Width*b.Map.Height || len(b.Map.UVs)%3 != 0) {
			t.Fatal("accepted a map that does not add up")
		}
	})
}
