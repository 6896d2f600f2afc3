package obj

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
)

const square = "v 0 0 0\nv 0 0 2.5\nv 2 0 2.5\nv 2 0 0\n"

func parse(text string, markup map[string]scene.Markup) (*scene.Scene, error) {
	source := scene.Sealed("a.obj", []byte(text))
	draft, err := read(source, scene.Settings{}, scene.NewRules(markup))
	if err != nil {
		return nil, err
	}
	s := draft.Scene(r3.Vec{})
	s.Warnings = source.Warnings
	return s, nil
}

func TestEveryWayToWriteASquare(t *testing.T) {
	plain := square + "f 1 2 3 4\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(plain)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want, _ := parse(plain, nil)
	if a, b, c := want.Meshes[0].Triangle(0); want.Meshes[0].Triangles() != 2 || b.Sub(a).Cross(c.Sub(a)).Y != 5 {
		t.Fatalf("got %+v", want.Meshes)
	}
	for name, text := range map[string]string{
		"negative indices":      "v 9 9 9\n" + square + "f -4 -3 -2 -1\nv 8 8 8\n",
		"CRLF":                  strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(plain, "\n", "\r"),
		"no last line end":      strings.TrimSpace(plain),
		"tabs and spaces":       strings.ReplaceAll(plain, " ", " \t\u00a0"),
		"a byte-order mark":     "\ufeff" + plain,
		"UTF-16":                string(wide),
		"decimal commas":        strings.ReplaceAll(plain, ".", ","),
		"exponents":             strings.ReplaceAll(plain, "2.5", "+25E-1"),
		"comments":              "# from C:\\levels\\\n" + strings.ReplaceAll(plain, "\n", " # note\n"),
		"a continued line":      square + "f 1 2 \\\r\n 3 4\n",
		"faces first":           "f 1 2 3 4\n" + square,
		"weights and colours":   "v 0 0 0 1\nv 0 0 2.5 1 0 0\nv 2 0 2.5\nv 2 0 0\nf 1 2 3 4\n",
		"UVs and normals":       square + "vt 0 0\nvt 1\nvn 0 1 0\nf 1/1/1 2/2/1 3//1 4/-1/-1\n",
		"missing UVs":           square + "f 1/7/7 2/7/7 3/0/0 4//\n",
		"a normal that is NaN":  square + "vn -1.#IND nan -nan(ind)\nf 1//1 2//1 3//1 4//1\n",
		"unknown statements":    "s off\nusemtl x\ng\nvp 1 2\n" + plain + "l 1 2\n",
		"an old end-of-file ^Z": plain + "\x1a",
	} {
		if got, err := parse(text, nil); err != nil || got.GeometryHash() != want.GeometryHash() || len(got.Warnings) > 0 {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		square + "f 1 2 5\n":                 "a.obj:5:7: a face uses vertex 5, but there are 4",
		square + "f 0 1 2\n":                 "a.obj:5:3: there is no vertex 0",
		square + "f 1 2 -5\n":                "a.obj:5:7: vertex -5 counts back",
		square + "f 1 2 x\n":                 `a.obj:5:7: "x" is not a corner`,
		square + "f 1 2 99999999999\n":       "is not a corner",
		"\r\nv 1 1 1O\n":                     `a.obj:2:7: "1O" is not a number`,
		"v 1 2\n":                            "a.obj:1:6: \"v\" needs 3 numbers",
		"v 1 nan 3\n":                        "a.obj:1:5: the coordinate nan",
		"v 1 1e999 3\n":                      "out of all range",
		square:                               "4 vertices but no faces",
		square + "l 1 2 3\n":                 "lines or curves but no faces",
		"Dear reader,\nthis is no level.\n":  "not an OBJ file",
		"\x4c\x01\x02\x00\x00\x00\x07object": "not an OBJ file",
		square + "f 1 2":                     "cut short",
		square + "f 1 2 3\nv 1 2":            "cut short",
		square + "f 1/1 2/1 3":               "cut short",
		square + "f 1 2 3\n\x00\x00\x00\x00": "cut short",
		square + square + "f 1 2 3":          "cut short",
	} {
		if _, err := parse(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if s, err := parse(square+square+"f 1 2 3\n", nil); err != nil || !strings.Contains(s.Warnings.Error(), "may be cut short") {
		t.Errorf("a cut at a line's end: %v", err)
	}
}

func TestMarkupByObjectGroupAndMaterial(t *testing.T) {
	face := "f 1 2 3 4\n"
	s, err := parse(square+"o lawn-cost3\n"+face+"o guide\n"+face+"o hut\ng roof-nowalk tiles\n"+face+"o pond\nusemtl Water\n"+face,
		map[string]scene.Markup{"gui*": {Ignore: new(true)}, "water": {Decoration: new(true), Flip: new(true)}})
	if err != nil || len(s.Meshes) != 3 {
		t.Fatalf("got %+v, %v", s, err)
	}
	lawn, hut, pond := s.Meshes[0], s.Meshes[1], s.Meshes[2]
	if lawn.Cost != 3 || hut.Name != "hut" || !hut.Unwalkable || pond.Unwalkable || !pond.Decoration || slices.Equal(pond.Indices, hut.Indices) {
		t.Errorf("got %+v", s.Meshes)
	}
}

func TestMaterialsFromAnotherMachine(t *testing.T) {
	var picture bytes.Buffer
	png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2)))
	folder := t.TempDir()
	for name, text := range map[string]string{
		"a.obj": "mtllib My Level.MTL\nmtllib lost.mtl\n" + square + "vt 0.25 0.25\n" +
			"usemtl Old_Brick\nf 1/1 2/1 3/1\nusemtl glass\nf 1 2 3\nusemtl lamp\nf 1 2 3\nusemtl undefined\nf 1 2 3\n",
		"my level.mtl": "newmtl old brick\r\nKd 0 0 0\r\nTr 1\r\nmap_Kd -s 2 2 1 -clamp on C:\\Art\\Brick 2.PNG\r\n" +
			"newmtl glass\r\nKd 0.5\r\nd 0.25\r\nmap_Kd gone.png\r\nnewmtl lamp\r\nKe 4 2 0\r\nKd spectral x.rfl\r\n",
		"brick 2.png": picture.String(),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	source, _ := scene.Open(config.File{Ref: files.Disk(filepath.Join(folder, "a.obj"))})
	draft, err := read(source, scene.Settings{}, scene.NewRules(nil))
	if err != nil {
		t.Fatal(err)
	}
	s, grey := draft.Scene(r3.Vec{}), scene.Plain().Color
	m := s.Materials
	if m[0].Texture == nil || m[0].Color != [4]float32{1, 1, 1, 1} || s.Meshes[0].UVs[0] != [2]float32{0.25, 0.75} ||
		m[1].Color != [4]float32{0.5, 0.5, 0.5, 0.25} || !s.Meshes[1].Clear || m[2].Emissive != [3]float32{4, 2, 0} || m[3].Color != grey {
		t.Errorf("got %+v", m)
	}
	for _, want := range []string{"a.obj:2:8", "gone.png", "my level.mtl:11:4"} {
		if !strings.Contains(source.Warnings.Error(), want) || len(source.Warnings) != 3 {
			t.Errorf("no warning about %s, or others too: %v", want, source.Warnings)
		}
	}
	if !slices.Contains(source.Files, files.Disk(filepath.Join(folder, "lost.mtl"))) {
		t.Errorf("a missing file is not watched for: %v", source.Files)
	}
}

func TestAnEmptyLibraryIsPointedOut(t *testing.T) {
	library := filepath.Join(t.TempDir(), "a.mtl")
	if err := os.WriteFile(library, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	source := &scene.Source{File: files.Disk(library).Sibling("a.obj"), Data: []byte("mtllib " + library + "\nusemtl brick\n" + square + "f 1 2 3 4\n")}
	if _, err := read(source, scene.Settings{}, scene.NewRules(nil)); err != nil || !strings.Contains(source.Warnings.Error(), `"brick" is plain grey`) {
		t.Errorf("got %v and %v", err, source.Warnings)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("mtllib a b\no x-cost2\n" + square + "v 1 0 1 1 0 0\nvt 0 1\nvn 0 1 0\nusemtl m\nf 1/1/1 2/1/1 -1/1/1 \\\n3//1 4\r\nl 1 2")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text, nil)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.obj") {
				t.Fatal("the error names no file:", err)
			}
			return
		}
		for _, m := range s.Meshes {
			for _, length := range []int{len(m.UVs), len(m.Normals), len(m.Colors)} {
				if length != 0 && length != len(m.Positions) || int(slices.Max(m.Indices)) >= len(m.Positions) || m.Material >= len(s.Materials) {
					t.Fatalf("an unsound mesh: %+v", m)
				}
			}
		}
	})
}
