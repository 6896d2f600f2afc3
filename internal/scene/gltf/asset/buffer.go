package asset

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene/gltf/meshopt"
)

// fetch returns what a buffer's or an image's URI stands for. It never uses the network.
func (f *File) fetch(uri string) ([]byte, error) {
	if rest, ok := strings.CutPrefix(uri, "data:"); ok {
		_, encoded, _ := strings.Cut(rest, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
		if err != nil || len(data) == 0 {
			return nil, errors.New("its embedded data is not base64; export it again")
		}
		return data, nil
	}
	_, data, err := f.Linked(f.File, uri)
	return data, err
}

func (f *File) buffer(index int) ([]byte, error) {
	if data, ok := f.buffers[index]; ok {
		return data, nil
	}
	b, data, holder := f.Buffers[index], f.binary, fmt.Sprintf("buffer %d", index)
	if b.URI != "" {
		var err error
		if data, err = f.fetch(b.URI); err != nil {
			return nil, f.Errorf("cannot read %s: %v", holder, err)
		}
		if !strings.HasPrefix(b.URI, "data:") {
			holder = b.URI
		}
	} else if index != 0 {
		data = nil
	}
	if len(data) < b.ByteLength {
		return nil, f.Errorf("%s is cut short at %d of its %d bytes, as by an unfinished export or copy; export it again",
			holder, len(data), b.ByteLength)
	}
	f.buffers[index] = data
	return data, nil
}

// view returns a buffer view's bytes, unpacked if they are compressed.
func (f *File) view(index int) ([]byte, error) {
	if data, ok := f.views[index]; ok {
		return data, nil
	}
	v := f.BufferViews[index]
	stored := meshopt.View{Buffer: v.Buffer, ByteOffset: v.ByteOffset, ByteLength: v.ByteLength}
	var packed meshopt.View
	compressed := Extension(v.Extensions, meshopts[0], &packed) || Extension(v.Extensions, meshopts[1], &packed)
	if compressed {
		stored = packed
	}
	if stored.Buffer < 0 || stored.Buffer >= len(f.Buffers) {
		return nil, f.damagedf("buffer view %d refers to buffer %d, but there are %d", index, stored.Buffer, len(f.Buffers))
	}
	data, err := f.buffer(stored.Buffer)
	if err != nil {
		return nil, err
	}
	if stored.ByteOffset < 0 || stored.ByteLength < 0 || stored.ByteLength > len(data)-stored.ByteOffset {
		return nil, f.damagedf("buffer view %d runs past the end of its buffer", index)
	}
	if data = data[stored.ByteOffset:][:stored.ByteLength]; compressed {
		if err := f.spend(packed.Count, packed.ByteStride/8+1); err != nil {
			return nil, err
		}
		if data, err = packed.Decode(data); err != nil {
			return nil, f.Errorf("buffer view %d: %v; export it again, or without meshopt compression", index, err)
		}
	}
	f.views[index] = data
	return data, nil
}

// spend accounts for count × width numbers before they are made. Accessors may overlap, be
// compressed or have no data at all, so the file's size alone does not bound them.
func (f *File) spend(count, width int) error {
	if count < 0 || width <= 0 {
		return f.damagedf("it claims %d elements of %d numbers", count, width)
	}
	f.decoded += float64(count) * float64(width)
	if err := cmp.Or(limit.CheckExpansion(f.decoded, f.Size()), limit.GLTFNumbers.Check(f.decoded, "simplify it")); err != nil {
		return f.Errorf("%v", err)
	}
	return nil
}
