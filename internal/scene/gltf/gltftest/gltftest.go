// Package gltftest edits and damages glTF documents, for tests of their readers.
package gltftest

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"

	"pgregory.net/rapid"
)

// URI returns a data URI of numbers, or slices of them, one after another.
func URI(values ...any) string {
	var data []byte
	for _, v := range values {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, v); err != nil {
			panic("gltftest: " + err.Error())
		}
	}
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

var wrong = []any{
	nil, -1, 0, 1, 2, 3, 7, 255, 5121, 5126, 0.5, 1e-300, 1e30, 1e300, 1 << 31, int64(1) << 62, true,
	"", "VEC2", "VEC4", "MAT4", "scale", "CUBICSPLINE", "data:;base64,AAAA", []any{}, []any{nil}, []any{0, 0}, map[string]any{},
}

// Damage returns a document's JSON with a few values replaced by ones that do not belong there.
func Damage(t *rapid.T, text []byte) []byte {
	var document any
	if err := json.Unmarshal(text, &document); err != nil {
		t.Fatal(err)
	}
	setters := slots(document)
	for range rapid.IntRange(1, 3).Draw(t, "changes") {
		// Hashing the draw spreads it evenly, where rapid would favour the first slots.
		draw := rapid.Uint64().Draw(t, "change") * 0x9e3779b97f4a7c15 >> 16
		setters[draw%uint64(len(setters))](wrong[draw>>24%uint64(len(wrong))])
	}
	damaged, _ := json.Marshal(document)
	return damaged
}

func slots(value any) (setters []func(any)) {
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			setters = append(append(setters, func(to any) { v[key] = to }), slots(v[key])...)
		}
	case []any:
		for i := range v {
			setters = append(append(setters, func(to any) { v[i] = to }), slots(v[i])...)
		}
	}
	return setters
}
