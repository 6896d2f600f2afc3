package world

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Save applies a JSON merge patch, given as anything that marshals to one, to the world's files,
// and returns the world that they then hold, without [Options.Patch]. Comments and layout are kept,
// and a change to included entries goes to the file that holds them. A value that the world's variant
// sets is changed in that variant, where it takes effect. Nothing is written if the result has a mistake.
func Save(w *World, patch any) (*World, error) {
	if err := w.Savable(); err != nil {
		return nil, err
	}
	text, err := json.Marshal(patch)
	if err != nil {
		return nil, fmt.Errorf("cannot save %s: %w", w.File, err)
	}
	var l loader
	changes := l.patch(w.File, text)
	if changes == nil {
		return nil, l.problems
	}
	edits, err := w.edits(changes)
	if err != nil {
		return nil, err
	}
	options := w.options
	options.Patch = nil
	l = loader{texts: edits}
	saved, err := checked(l.load(w.File, options))
	if err != nil {
		return nil, err
	}
	err = atomicfile.Together(func(b *atomicfile.Batch) (err error) {
		for file, text := range edits {
			err = cmp.Or(err, b.WriteBytes(file.String(), text))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

// Savable returns why [Save] has no file to write to, or nil.
func (w *World) Savable() error {
	if _, onDisk := w.File.OnDisk(); !onDisk {
		return diag.Errorf(w.File.Place(), "a bundled world cannot be changed; make a copy with: throng init %s DIR", w.Name)
	}
	if w.Bare() {
		return diag.Errorf(w.File.Place(), "this level has no world file to save to; make one with: throng init %s DIR", w.File)
	}
	return nil
}

// edits returns the new text of each file that the patch changes. It starts from the files as
// they are now, so that what was typed into them since the world was loaded is not lost.
func (w *World) edits(patch *config.Node) (map[files.Ref][]byte, error) {
	root, err := config.Read(w.File)
	if err != nil {
		return nil, err
	}
	edits := map[files.Ref][]byte{}
	if variant := root.Get("variants", w.Variant); w.Variant != "" && variant.IsObject() {
		var hidden *config.Node
		patch, hidden = split(patch, variant)
		hidden = keepShort(new(loader).inline(variant), hidden)
		if hidden, err = editIncluded(edits, variant, hidden); err != nil {
			return nil, err
		}
		if len(hidden.Keys()) > 0 {
			patch = patch.With("variants", cmp.Or(patch.Get("variants"), emptyObject).With(w.Variant, hidden))
		}
	}
	patch = keepShort(new(loader).inline(root), patch)
	if patch, err = editIncluded(edits, root, patch); err != nil {
		return nil, err
	}
	return edits, edit(edits, w.File, patch)
}

// editIncluded applies the parts of a patch that belong in files that the object includes, and returns the rest.
func editIncluded(edits map[files.Ref][]byte, object, patch *config.Node) (rest *config.Node, err error) {
	for _, key := range includable() {
		if name, ok := object.Get(key).Text(); ok && patch.Get(key).IsObject() {
			if err := edit(edits, object.File().Sibling(name), patch.Get(key)); err != nil {
				return nil, err
			}
			patch = patch.With(key, nil)
		}
	}
	return patch, nil
}

var emptyObject = mustParse(files.Ref{}, []byte("{}"))

// split divides a patch into the changes that would show through a variant, and those that it would hide.
func split(patch, variant *config.Node) (shown, hidden *config.Node) {
	shown, hidden = patch, emptyObject
	for _, key := range patch.Keys() {
		switch change, over := patch.Get(key), variant.Get(key); {
		case over == nil:
		case change.IsObject() && over.IsObject():
			innerShown, innerHidden := split(change, over)
			if len(innerShown.Keys()) == 0 {
				innerShown = nil
			}
			shown, hidden = shown.With(key, innerShown), hidden.With(key, innerHidden)
		default:
			shown, hidden = shown.With(key, nil), hidden.With(key, change)
		}
	}
	return shown, hidden
}

func edit(edits map[files.Ref][]byte, file files.Ref, patch *config.Node) error {
	old, err := file.Read()
	if err != nil {
		return err
	}
	text, err := config.Edit(file, old, patch)
	if err == nil && !bytes.Equal(text, old) {
		edits[file] = text
	}
	return err
}
