// Package asset opens glTF and GLB files for the readers of levels and of characters.
//
// [Open] checks every reference in the document, so that a reader may follow any index.
// Buffers and pictures are read when first needed, and never beyond what the file holds.
package asset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
)

// File is a glTF document whose references all hold.
type File struct {
	gltf.Document
	*scene.Source
	Order   []int // the nodes of the default scene, each before its children
	Parents []int // of every node, or −1

	text, binary []byte // the JSON, and a GLB's own buffer
	buffers      map[int][]byte
	views        map[int][]byte
	arrays       map[int]Array
	pictures     map[int]*scene.Image
	decoded      float64 // how many numbers and unpacked bytes have been made so far
}

// Open parses a .gltf or .glb file, whatever its name.
func Open(source *scene.Source) (*File, error) {
	f := &File{
		Source: source, text: source.Data,
		buffers: map[int][]byte{}, views: map[int][]byte{}, arrays: map[int]Array{},
		pictures: map[int]*scene.Image{},
	}
	for _, step := range []func() error{f.unwrap, f.parse, f.checkExtensions, f.checkReferences, f.arrange} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// damagedf returns the mistake of a file that breaks the format's rules.
func (f *File) damagedf(format string, args ...any) error {
	return f.Errorf("%s; the file is damaged, so export it again", fmt.Sprintf(format, args...))
}

var nullInTransform = regexp.MustCompile(`"(translation|rotation|scale|matrix)"\s*:\s*\[[^\]]*null`)

func (f *File) parse() error {
	f.text = bytes.TrimRight(files.Text(f.text), "\x00\x1a")
	if !bytes.HasPrefix(bytes.TrimSpace(f.text), []byte("{")) {
		return f.Errorf("it is not a glTF file; export it from your editor as glTF 2.0 (.glb)")
	}
	if err := f.Check(limit.GLTFObjects, float64(bytes.Count(f.text, []byte("{"))), "join some of its meshes, or leave out its animations"); err != nil {
		return err
	}
	err := f.unmarshal()
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax) && int(syntax.Offset) >= len(f.text):
		return diag.Errorf(f.placeOf(len(f.text)), "the file is cut short, as by an unfinished export or copy; export it again")
	case errors.As(err, &syntax) && strings.Contains(err.Error(), "max depth"):
		return f.Errorf("%v", limit.Nesting.Passed("the file is damaged, so export it again"))
	case errors.As(err, &syntax):
		return diag.Errorf(f.placeOf(int(syntax.Offset)-1), "its JSON is damaged (%v); mend it, or export it again", err)
	case errors.As(err, &mistyped) && f.isVersionOne():
		return f.errVersion("1")
	case errors.As(err, &mistyped):
		return f.damagedf("%q cannot be a JSON %s", mistyped.Field, mistyped.Value)
	case err != nil:
		return f.damagedf("%v", err)
	case f.Asset.Version == "":
		return f.Errorf(`it is JSON, but not glTF, which has "asset": {"version": "2.0"}; name the model's file`)
	case !strings.HasPrefix(f.Asset.Version, "2"):
		return f.errVersion(f.Asset.Version)
	}
	if bytes.Contains(f.text, []byte("null")) && nullInTransform.Match(f.text) {
		f.Warnf(f.File.Place(), "a node's transform holds null, as some exporters write NaN, so that node may be misplaced; reset it, and export the file again")
	}
	return nil
}

// unmarshal also takes whole numbers that are written as 3.0, which glTF allows and encoding/json does not.
func (f *File) unmarshal() error {
	err := json.Unmarshal(f.text, &f.Document)
	var tree any
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); !mistyped || json.Unmarshal(f.text, &tree) != nil {
		return err
	}
	f.Document = gltf.Document{}
	f.text, _ = json.Marshal(tree)
	return json.Unmarshal(f.text, &f.Document)
}

// isVersionOne tells by the collections, which glTF 1 kept in objects.
func (f *File) isVersionOne() bool {
	var old struct{ Meshes map[string]any }
	return json.Unmarshal(f.text, &old) == nil && old.Meshes != nil
}

func (f *File) errVersion(version string) error {
	return f.Errorf("it is glTF version %s; export it as glTF 2.0", version)
}

func (f *File) placeOf(offset int) diag.Place {
	place := f.File.Place()
	if !IsBinary(f.Data) {
		before := f.text[:max(0, offset)]
		start := bytes.LastIndexByte(before, '\n') + 1
		line, _, _ := bytes.Cut(f.text[start:], []byte("\n"))
		place.Line, place.Column = 1+bytes.Count(before, []byte("\n")), 1+len(bytes.Runes(before[start:]))
		place.Source = string(line)
	}
	return place
}

// label names one of a list of things in a message.
func label(kind string, index int, name string) string {
	if name == "" {
		return fmt.Sprintf("%s %d", kind, index)
	}
	return fmt.Sprintf("%s %q", kind, name)
}
