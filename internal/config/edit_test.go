package config

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/files"
)

func TestEditKeepsCommentsAndLayout(t *testing.T) {
	const text = `// top
{
	"a":   1, // first
	// about b
	"b": {"x": 1, "y": [1, /* up */ 2]}, // second
	"c": 3 // last
}
`
	for _, c := range []struct{ patch, old, new string }{
		{`{}`, "", ""},
		{`{"a": 2.5}`, `1, // first`, `2.5, // first`},
		{`{"b": {"y": [5, 2]}}`, `[1, /* up */`, `[5, /* up */`},
		{`{"b": {"z": true}}`, `2]}`, `2], "z": true}`},
		{`{"b": {"x": null}}`, `"x": 1, `, ``},
		{`{"b": {"y": null}}`, `, "y": [1, /* up */ 2]`, ``},
		{`{"d":{"e":[1,2],"f":null}}`, "3 // last\n", "3, // last\n\t\"d\": {\"e\": [1, 2]}\n"},
		{`{"a": null}`, "\t\"a\":   1, // first\n", ""},
		{`{"c": null}`, ", // second\n\t\"c\": 3 // last", " // second"},
	} {
		for _, saved := range []func(string) string{
			func(s string) string { return s },
			func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		} {
			got, err := Edit(files.Disk("a.json"), []byte(saved(text)), parsed(t, "patch", c.patch))
			if want := saved(strings.Replace(text, c.old, c.new, 1)); err != nil || string(got) != want {
				t.Errorf("%s: got %v\n%s\nwant\n%s", c.patch, err, got, want)
			}
		}
	}
}

func TestEditKeepsATrailingComma(t *testing.T) {
	got, err := Edit(files.Disk("a.json"), []byte("{\n  \"a\": 1,\n  \"b\": 2,\n}"), parsed(t, "patch", `{"b": null, "c": 3}`))
	if want := "{\n  \"a\": 1,\n  \"c\": 3,\n}"; err != nil || string(got) != want {
		t.Errorf("got %v\n%s", err, got)
	}
}

func anyObject(t *rapid.T, depth int) string {
	gap := func() string {
		return rapid.SampledFrom([]string{"", " ", "\n  ", " // c\n", " /* a\nb */ ", "\r\n\t", "// /* \n", "/* // */"}).Draw(t, "gap")
	}
	var members []string
	for _, key := range rapid.SliceOfDistinct(rapid.SampledFrom([]string{`"a"`, `"b"`, `"c"`}), rapid.ID).Draw(t, "keys") {
		value := rapid.SampledFrom([]string{"1", "null", "[1,2]", `[{"a":null},3]`, "{}"}).Draw(t, "value")
		if value == "{}" && depth > 0 {
			value = anyObject(t, depth-1)
		}
		members = append(members, gap()+key+gap()+":"+gap()+value+gap())
	}
	if len(members) > 0 && rapid.Bool().Draw(t, "trailing comma") {
		members = append(members, "")
	}
	return "{" + strings.Join(members, ",") + gap() + "}"
}

func TestEditAgreesWithMerge(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text, patch := anyObject(r, 2), parsed(t, "patch", anyObject(r, 2))
		edited, err := Edit(files.Disk("a.json"), []byte(text), patch)
		if err != nil {
			r.Fatal(err)
		}
		got, err := Parse(files.Disk("a.json"), edited)
		if want := Merge(parsed(t, "a.json", text), patch).JSON(); err != nil || string(got.JSON()) != string(want) {
			r.Fatalf("got %v\n%s\nwant %s", err, edited, want)
		}
	})
}
