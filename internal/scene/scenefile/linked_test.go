//go:build unix

package scenefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/scene"
)

func put(t *testing.T, name string, data []byte) {
	t.Helper()
	os.MkdirAll(filepath.Dir(name), 0o700)
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func picture() []byte {
	var data bytes.Buffer
	png.Encode(&data, image.NewGray(image.Rect(0, 0, 4, 4)))
	return data.Bytes()
}

// linker is a way for a level in world/levels to name another file.
type linker struct {
	name, level string
	linked      []byte
	write       func(t *testing.T, name string)
	took        func(*scene.Scene) bool
}

func linkers() []linker {
	const document = `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"uri": %q, "byteLength": 36}], "materials": [{%s}], "textures": [{"source": 0}], "images": [{"uri": %q}]}`
	triangle, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 0, 0, 9, 9, 0, 0})
	textured := func(s *scene.Scene) bool { return s.Materials[0].Texture != nil }
	return []linker{
		{"buffer", "a.gltf", triangle, func(t *testing.T, name string) {
			put(t, "world/levels/a.gltf", fmt.Appendf(nil, document, name, "", ""))
		}, func(*scene.Scene) bool { return true }},
		{"image", "a.gltf", picture(), func(t *testing.T, name string) {
			put(t, "world/levels/a.bin", triangle)
			put(t, "world/levels/a.gltf", fmt.Appendf(nil, document, "a.bin", `"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}`, name))
		}, textured},
		{"mtllib", "a.obj", []byte("newmtl m\nKd 1 0 0\n"), func(t *testing.T, name string) {
			put(t, "world/levels/a.obj", []byte("mtllib "+name+"\nusemtl m\n"+yard))
		}, func(s *scene.Scene) bool { return s.Materials[0].Color[0] == 1 }},
		{"map_Kd", "a.obj", picture(), func(t *testing.T, name string) {
			put(t, "world/levels/a.obj", []byte("mtllib a.mtl\nusemtl m\n"+yard))
			put(t, "world/levels/a.mtl", []byte("newmtl m\nmap_Kd "+name+"\n"))
		}, textured},
	}
}

// try loads the level as its world names it, and returns whether it took the linked file, and what it said.
func (l linker) try(t *testing.T, name string) (took bool, said string, sources []files.Ref) {
	l.write(t, name)
	s, err := Load(files.Disk("world/levels/"+l.level), scene.Settings{File: "levels/" + l.level})
	if err != nil {
		return false, err.Error(), nil
	}
	return l.took(s), s.Warnings.Error(), s.Sources
}

func TestAModelReadsNothingOutsideItsWorld(t *testing.T) {
	for _, l := range linkers() {
		root := t.TempDir()
		t.Chdir(root)
		put(t, "canary", l.linked)
		put(t, "world-2/canary", l.linked)
		put(t, "world/levels/folder/keep", nil)
		for link, target := range map[string]string{"link": "../../canary", "whole": root + "/canary", "out": "../..", "chain": "link"} {
			if err := os.Symlink(target, "world/levels/"+link); err != nil {
				t.Fatal(err)
			}
		}
		if err := syscall.Mkfifo("world/levels/pipe", 0o600); err != nil {
			t.Fatal(err)
		}
		for cause, names := range map[string][]string{
			"outside its world's folder": {
				"../../canary", `..\..\canary`, "folder/../../../canary", "%2e%2e/%2e%2e/canary", "..%2f..%2fcanary", "..%5C..%5Ccanary", "../../CANARY",
				"../../world-2/canary", root + "/canary", "file://" + root + "/canary", "link", "LINK", "whole", "chain", "out/canary",
			},
			"not a local file": {"https://throng.invalid/canary"},
			"pipe":             {"pipe"},
			"folder":           {"folder"},
			"canary":           {`"../../canary"`, "\u00a0../../canary", "%252e%252e/%252e%252e/canary", "/somewhere/out/canary"},
		} {
			for _, name := range names {
				took, said, sources := l.try(t, name)
				if took || !strings.Contains(said, cause) {
					t.Errorf("%s %s: taken is %v, and it says %q", l.name, name, took, said)
				}
				for _, source := range sources { // which a server watches, and a recording copies
					if data, _ := source.Read(); bytes.Equal(data, l.linked) && filepath.Base(source.String()) != "a.bin" {
						t.Errorf("%s %s: %v is among the sources", l.name, name, source)
					}
				}
			}
		}
	}
}

func TestLinkedFilesAreFoundAsExportersNameThem(t *testing.T) {
	for _, l := range linkers() {
		root := t.TempDir()
		t.Chdir(root)
		for _, name := range []string{"art/café 1", "levels/parts/100%25", "levels/beside"} {
			put(t, "world/"+name, l.linked)
		}
		if err := os.Symlink(root+"/world/art", "world/levels/shared"); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{
			"../art/café 1", `..\ART\Café 1`, "../art/caf%C3%A9%201", "../art/cafe\u0301 1", "shared/café 1", "./parts//100%25", "parts/100%2525",
			root + "/world/art/café 1", `C:\Users\Zoë\Game\art\café 1`, `\\server\share\parts\100%25`, "file:///D:/work/beside", "../../../old/beside", "gone/beside",
		} {
			if took, said, _ := l.try(t, name); !took || said != "" {
				t.Errorf("%s %s: taken is %v, and it says %q", l.name, name, took, said)
			}
		}
	}
}

func TestABareLevelHasOnlyItsOwnFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	l := linkers()[0]
	put(t, "world/corners", l.linked)
	l.write(t, "../corners")
	for _, name := range []string{"a.gltf", "../world/levels/a.gltf", `other\a.gltf`} {
		if _, err := Load(files.Disk("world/levels/a.gltf"), scene.Settings{File: name}); err == nil {
			t.Errorf("named as %s, it reads the folder above", name)
		}
	}
}

func TestALinkedFileThatIsNotWholeIsNamedAsSuch(t *testing.T) {
	t.Chdir(t.TempDir())
	var photo bytes.Buffer
	jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 64, 64)), nil)
	for _, l := range linkers() {
		cases := map[string]string{
			"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 36\n": "git lfs pull",
			"<!DOCTYPE html><html><title>Sign in to download</title></html>":      "web page",
		}
		if bytes.Equal(l.linked, picture()) {
			cases[string(l.linked[:50])], cases[photo.String()[:photo.Len()-9]] = "cut short", "cut short"
		}
		for data, want := range cases {
			put(t, "world/levels/part", []byte(data))
			if took, said, _ := l.try(t, "part"); took || !strings.Contains(said, want) {
				t.Errorf("%s: taken is %v, and it says %q, not %q", l.name, took, said, want)
			}
		}
	}
}
