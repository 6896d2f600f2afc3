package config

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

func TestSyntaxErrorsNameThePlaceAndTheCure(t *testing.T) {
	for _, c := range []struct{ text, place, want string }{
		{" \n", "a.json", "the file is empty"},
		{"glTF\x02\x00\x00\x00", "a.json", "not a text file"},
		{"{\"a\": 1\n\"b\": 2}", "a.json:2:1", "comma missing"},
		{`[1 2]`, "a.json:1:4", "comma missing"},
		{"{\"a\": {\"b\": 1}\n\n", "a.json:1:15", "ends too soon"},
		{`{"a": "b`, "a.json:1:9", "inside a string"},
		{`{} }`, "a.json:1:4", "after the closing bracket"},
		{`{"é": 'x'}`, "a.json:1:7", "straight double quote"},
		{`{“a”: ‘b’}`, "a.json:1:7", "straight double quote"},
		{`{\rtf1\ansi`, "a.json", "rich text"},
		{`{name: 1}`, "a.json:1:2", `keys need quotes: "name"`},
		{`{"a": True}`, "a.json:1:7", "true in lower case"},
		{`{"a": .5}`, "a.json:1:7", "not a JSON number"},
		{`{"a": 1,5}`, "a.json:1:9", "decimal point"},
		{`{"a": 90s}`, "a.json:1:7", `text needs quotes: "90s"`},
		{`{"a": "up\hill"}`, "a.json:1:7", `write \ as \\`},
		{`{"a" 1}`, "a.json:1:6", "colon"},
		{"{# note\n}", "a.json:1:2", "comments start with //"},
		{"{\u2028}", "a.json:1:2", "U+2028"},
		{`{} /* open`, "a.json:1:4", "close it with */"},
		{`{"a": 1,, "b": 2}`, "a.json:1:9", "unexpected ','"},
		{strings.Repeat("[", 1<<20), "a.json:1:201", "nested"},
	} {
		_, err := Parse(files.Disk("a.json"), []byte(c.text))
		if p, ok := err.(*diag.Problem); !ok || p.Place.String() != c.place || !strings.Contains(p.Message, c.want) {
			t.Errorf("%.40q: got %.200v, want %s: %s", c.text, err, c.place, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "{ // [[ \"\n\"café\": 1 /* } */\n}"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{
		"\ufeff" + text, string(wide), strings.ReplaceAll(text, "é", "\xe9"),
		strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
	} {
		if got := parsed(t, "a.json", saved).Get("café"); got == nil || got.Place().String() != "a.json:2:9" {
			t.Errorf("%q: got %v", saved, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"name": "z", "animals": {"a": {"extends": "b"}, "b": {"speed": 2}}, "tricks": [{"do": "jump"}], "wait": "1m"} // x`)
	f.Fuzz(func(t *testing.T, text string) {
		if err := Unmarshal("zoo.json", []byte(text), new(zoo)); err != nil && !strings.HasPrefix(err.Error(), "zoo.json") {
			t.Errorf("no file is named in %v", err)
		}
	})
}
