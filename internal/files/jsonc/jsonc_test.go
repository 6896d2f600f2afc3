package jsonc

import (
	"testing"
	"unicode/utf8"
)

func TestWhatAWordProcessorDoesIsUndone(t *testing.T) {
	for typed, want := range map[string]string{
		"{“a”:\u00a0–1, „b“: «c»}":          `{"a": -1, "b": "c"}`,
		`{"a”: "b", “c": 1}`:                `{"a": "b", "c": 1}`,
		`{“say”: “a “b” c”, "d": "“e”, f"}`: `{"say": "a “b” c", "d": "“e”, f"}`,
		"{“a”: \"1\u00a0–\"} // “b”":        "{\"a\": \"1\u00a0–\"} // “b”",
		`["C:\Users\me\new.glb", "a\nb"]`:   `["C:/Users/me/new.glb", "a\nb"]`,
		`["a\\b\caf\u00e9\up.csv"]`:         `["a\\b/caf\u00e9/up.csv"]`,
	} {
		if value, plain, mistake := Parse([]byte(typed)); mistake != nil || string(plain) != want || string(value.Pack()) != want {
			t.Errorf("%s: got %s, %v", typed, plain, mistake)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{“a”: "b\c.glb", /* “ */ "d": [1,]} // e`)
	f.Fuzz(func(t *testing.T, text string) {
		_, plain, mistake := Parse([]byte(text))
		if utf8.ValidString(text) && utf8.RuneCount(plain) != utf8.RuneCountInString(text) || mistake != nil && mistake.Offset > len(plain) {
			t.Errorf("got %q, %v", plain, mistake)
		}
	})
}
