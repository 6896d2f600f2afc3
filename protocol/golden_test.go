package protocol

import (
	"encoding/hex"
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

var extend = flag.Bool("extend", false, "add the samples that frames.txt lacks")

// The file only grows: whatever a version 1 peer has ever sent must always be read.
func TestVersion1IsStillRead(t *testing.T) {
	const file = "../testdata/v1/wire/frames.txt"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range samples() {
		line := fmt.Sprintf("%s %x\n", m.kind(), encode(m))
		switch {
		case strings.Contains(string(text), line):
		case *extend:
			text = append(text, line...)
			os.WriteFile(file, text, 0o644)
		default:
			t.Errorf("the bytes of a %s have changed; if it has only gained keys, run with -extend", m.kind())
		}
	}
	for line := range strings.Lines(string(text)) {
		kind, digits, _ := strings.Cut(strings.TrimSpace(line), " ")
		data, _ := hex.DecodeString(digits)
		if m, err := new(Decoder).Decode(data); m == nil || m.kind() != kind {
			t.Errorf("an old %s reads as %v, %v", kind, m, err)
		} else if old, again := asValue(t, data), asValue(t, encode(m)); !within(old, again) {
			t.Errorf("an old %s has lost something:\n%v\ncame back as\n%v", kind, old, again)
		}
	}
}

func asValue(t *testing.T, data []byte) (value any) {
	if err := msgpack.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return asJSON(t, value)
}

// within reports whether a value is the same as an older one, but for keys that it has gained.
func within(old, now any) bool {
	switch old := old.(type) {
	case object:
		now, _ := now.(object)
		for key, value := range old {
			if !within(value, now[key]) {
				return false
			}
		}
		return true
	case []any:
		now, _ := now.([]any)
		return slices.EqualFunc(old, now, within)
	}
	return old == now
}

func TestTheManualsExampleIsTrue(t *testing.T) {
	manual, err := os.ReadFile("../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(manual), "```hex\n")[1:]
	for i, want := range []Message{
		&Delta{N: 2, Tick: 100, Left: []uint32{4}, Tracks: []Track{
			{ID: 7, X: 250, Z: -100, VX: 65, Heading: 32},
			{ID: 9, Age: 2, X: 300, Z: -120, VZ: -30, Heading: 64},
		}},
		&Ack{N: 2},
	} {
		block, _, _ := strings.Cut(blocks[i], "```")
		var data []byte
		for line := range strings.Lines(block) {
			digits, _, _ := strings.Cut(line, "#")
			if data, err = hex.AppendDecode(data, []byte(strings.Join(strings.Fields(digits), ""))); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := new(Decoder).Decode(data); !reflect.DeepEqual(got, want) || string(encode(want)) != string(data) {
			t.Errorf("it reads as %+v, %v; the bytes should be % x", got, err, encode(want))
		}
	}
}

func TestTheManualNamesEveryKindAndKey(t *testing.T) {
	manual, err := os.ReadFile("../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	var check func(v any)
	check = func(v any) {
		switch v := v.(type) {
		case object:
			for key, value := range v {
				if check(value); !regexp.MustCompile("[`{ ]" + key + "[`,:}]").Match(manual) {
					t.Errorf("the manual does not mention %q", key)
				}
			}
		case []any:
			for _, value := range v {
				check(value)
			}
		}
	}
	for _, f := range readGolden(t).Messages {
		check(object{f.Message.(object)["kind"].(string): f.Message})
	}
}
