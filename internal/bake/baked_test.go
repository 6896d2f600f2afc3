package bake

import (
	"bytes"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

func small(t testing.TB) *Level {
	w, err := world.Parse(files.Disk("world.json"), []byte(`{"scene": {"file": "x.obj"}, "light": {"quality": "draft", "texel": 4}}`), world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	floor := shape.Scene(shape.Floor(-2, -2, 2, 2, 0))
	floor.Origin = r3.Vec{X: 5000, Y: -3, Z: 7}
	level, err := FromScene(t.Context(), w, floor, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestABakeSurvivesEncoding(t *testing.T) {
	level := small(t)
	for _, baked := range []Baked{level.Baked, {Origin: level.Origin, Mesh: level.Mesh, Start: level.Start}} {
		got, err := Decode(baked.Encode())
		if err != nil || got.Origin.X != 5000 || got.Start != level.Start || !bytes.Equal(got.Encode(), baked.Encode()) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	whole := small(t).Encode()
	for i := range whole {
		changed := slices.Clone(whole)
		changed[i] ^= 1 << (i % 8)
		_, cut := Decode(whole[:i])
		if _, err := Decode(changed); err == nil || cut == nil {
			t.Fatalf("byte %d of %d: changed %v, cut %v", i, len(whole), err, cut)
		}
	}
}

// FuzzDecode fuzzes the file, and then each section under a checksum that holds.
func FuzzDecode(f *testing.F) {
	whole := small(f).Encode()
	sections, _ := unpack(whole)
	f.Add(uint8(len(sections)), whole)
	for i, s := range sections {
		f.Add(uint8(i), s.data)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		if int(which) < len(sections) {
			changed := slices.Clone(sections)
			changed[which].data = data
			data = pack(changed)
		}
		if baked, err := Decode(data); err == nil {
			baked.Mesh.MoveAlong(baked.Start, baked.Mesh.Bounds().Max.Flat())
			if _, err := Decode(baked.Encode()); err != nil {
				t.Errorf("what was read cannot be read again: %v", err)
			}
		}
	})
}
