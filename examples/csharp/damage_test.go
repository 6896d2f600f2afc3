package csharp

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

var odd = []any{nil, "a", -1, 1e308, math.NaN(), []any{"a"}, map[string]any{}}

// oddities returns copies of a value, each with one part, however deep, replaced by something odd.
func oddities(value any) []any {
	all := slices.Clone(odd)
	switch value := value.(type) {
	case []any:
		for i, part := range value[:min(len(value), 1)] {
			for _, changed := range oddities(part) {
				all = append(all, slices.Replace(slices.Clone(value), i, i+1, changed))
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			for _, changed := range oddities(value[key]) {
				fields := maps.Clone(value)
				fields[key] = changed
				all = append(all, fields)
			}
		}
	}
	return all
}

// damage returns a message with odd values, and with every few of its bytes changed.
func damage(t *testing.T, digits string) (all [][]byte) {
	data, err := hex.DecodeString(digits)
	must(t, err)
	var message any
	if msgpack.Unmarshal(data, &message) == nil {
		for _, changed := range oddities(message) {
			packed, err := msgpack.Marshal(changed)
			must(t, err)
			all = append(all, packed)
		}
	}
	for at := 0; at < len(data); at += 13 {
		all = append(all, slices.Replace(slices.Clone(data), at, at+1, byte(0x80+37*at)))
	}
	return all
}

// The program ends, and fails the test, at any exception but a ProtocolException.
func TestADamagedMessageIsRefusedOrLeavesEverybodySomewhere(t *testing.T) {
	session := readGolden(t).Session
	var input strings.Builder
	for i, f := range session {
		for _, data := range damage(t, f.Hex) {

			for _, before := range session[:i] {
				fmt.Fprint(&input, before.Hex, " ")
			}
			fmt.Fprintf(&input, "%x %s\n", data, session[min(i+1, len(session)-1)].Hex)
		}
	}
	outcomes := map[string]int{}
	for _, word := range strings.Fields(compile(t, "testdata/Damage.cs")(input.String())) {
		outcomes[word]++
	}
	if outcomes["played"] < 100 || outcomes["refused"] < 100 || outcomes["nowhere"] > 0 {
		t.Errorf("got %v", outcomes)
	}
}
