package asset

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/qmuntal/gltf"
)

// Pack returns the file as a GLB that needs no other. Pictures that cannot be read are left out.
func (f *File) Pack() ([]byte, error) {
	linked := slices.ContainsFunc(f.Buffers, func(b *gltf.Buffer) bool { return b.URI != "" }) ||
		slices.ContainsFunc(f.Images, func(i *gltf.Image) bool { return i.BufferView == nil })
	if IsBinary(f.Data) && !linked {
		return f.Data, nil
	}
	var p packer
	for index, v := range f.BufferViews {
		data, err := f.view(index)
		if err != nil {
			return nil, err
		}
		// Views may overlap, and each gets bytes of its own.
		if err := f.spend(len(data)/4, 1); err != nil {
			return nil, err
		}
		p.add(data, gltf.BufferView{ByteStride: v.ByteStride, Target: v.Target})
	}
	images := make([]gltf.Image, len(f.Images))
	for index, image := range f.Images {
		images[index] = gltf.Image{Name: image.Name, MimeType: image.MimeType, BufferView: image.BufferView}
		if image.BufferView != nil {
			continue
		}
		if picture := f.picture(index); picture != nil {
			if err := f.spend(len(picture.Data)/4, 1); err != nil {
				return nil, err
			}
			images[index].MimeType, images[index].BufferView = picture.MIME, new(p.add(picture.Data, gltf.BufferView{}))
		}
	}
	text, err := f.rewritten(map[string]any{
		"images": images, "bufferViews": p.views, "buffers": []gltf.Buffer{{ByteLength: len(p.buffer)}},
		"extensionsUsed": unpacked(f.ExtensionsUsed), "extensionsRequired": unpacked(f.ExtensionsRequired),
	})
	if err != nil {
		return nil, f.damagedf("%v", err)
	}
	return Wrap(text, p.buffer)
}

type packer struct {
	buffer []byte
	views  []*gltf.BufferView
}

func (p *packer) add(data []byte, view gltf.BufferView) int {
	p.buffer = append(p.buffer, make([]byte, -len(p.buffer)&3)...)
	view.ByteOffset, view.ByteLength = len(p.buffer), len(data)
	p.buffer, p.views = append(p.buffer, data...), append(p.views, &view)
	return len(p.views) - 1
}

func unpacked(extensions []string) []string {
	return slices.DeleteFunc(slices.Clone(extensions), func(name string) bool { return slices.Contains(meshopts, name) })
}

// rewritten returns the document's text with some of its lists replaced, and all else as it was.
func (f *File) rewritten(lists map[string]any) ([]byte, error) {
	var document map[string]json.RawMessage
	if err := json.Unmarshal(f.text, &document); err != nil {
		return nil, err
	}
	for key, list := range lists {
		text, err := json.Marshal(list)
		if err != nil {
			return nil, err
		}
		if document[key] = text; !bytes.HasPrefix(text, []byte("[")) || len(text) == len("[]") {
			delete(document, key) // glTF allows no empty list
		}
	}
	return json.Marshal(document)
}
