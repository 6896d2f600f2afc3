package protocol

import (
	"encoding/hex"
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
)

var extend = flag.Bool("extend", false, "add the samples that testdata/v1.txt lacks")

// The file only grows: whatever a version 1 peer has ever sent must always be read.
func TestVersion1IsStillRead(t *testing.T) {
	const file = "testdata/v1.txt"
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
		}
	}
}

func TestTheManualsExampleIsTrue(t *testing.T) {
	manual, err := os.ReadFile("../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(string(manual), "```hex\n")
	block, _, _ = strings.Cut(block, "```")
	var data []byte
	for line := range strings.Lines(block) {
		digits, _, _ := strings.Cut(line, "#")
		if data, err = hex.AppendDecode(data, []byte(strings.Join(strings.Fields(digits), ""))); err != nil {
			t.Fatal(err)
		}
	}
	want := &Delta{N: 2, Tick: 100, Left: []uint32{4}, Tracks: []Track{
		{ID: 7, X: 250, Z: -100, VX: 65, Heading: 32},
		{ID: 9, Age: 2, X: 300, Z: -120, VZ: -30, Heading: 64},
	}}
	if got, err := new(Decoder).Decode(data); !reflect.DeepEqual(got, want) || string(encode(want)) != string(data) {
		t.Errorf("it reads as %+v, %v; the bytes should be % x", got, err, encode(want))
	}
}
