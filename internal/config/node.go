package config

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tailscale/hujson"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// The kinds of JSON value, as hujson names them.
const (
	kindNull   = 'n'
	kindTrue   = 't'
	kindFalse  = 'f'
	kindString = '"'
	kindNumber = '0'
	kindObject = '{'
	kindArray  = '['
)

// Node is a JSON value that knows where it was written. Nodes never change, so trees share them.
// A nil Node is a value that is absent.
type Node struct {
	kind     hujson.Kind
	literal  hujson.Literal
	members  []member
	numbers  map[string]int // of the members, if there are many
	elements []*Node
	at       position
}

// member is a key of an object, with its value.
type member struct {
	key    string
	at     position
	value  *Node
	repeat []position // where the same object gave the key again
}

// Get returns the value under the keys, or nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		i := n.find(key)
		if i < 0 {
			return nil
		}
		n = n.members[i].value
	}
	return n
}

func (n *Node) find(key string) int {
	if n == nil {
		return -1
	}
	if n.numbers == nil {
		return slices.IndexFunc(n.members, func(m member) bool { return m.key == key })
	}
	if i, ok := n.numbers[key]; ok {
		return i
	}
	return -1
}

// index keeps looking up a key quick in an object of many, such as a town's places. Call it after changing the keys.
func (n *Node) index() {
	const few = 32
	if n.numbers = nil; len(n.members) > few {
		n.numbers = make(map[string]int, len(n.members))
		for i, m := range n.members {
			n.numbers[m.key] = i
		}
	}
}

// Keys returns an object's keys in the order written.
func (n *Node) Keys() []string {
	if n == nil {
		return nil
	}
	keys := make([]string, len(n.members))
	for i, m := range n.members {
		keys[i] = m.key
	}
	return keys
}

// Elements returns the items of a list, which the caller must not change.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.elements
}

// IsNull reports whether the value is null or absent.
func (n *Node) IsNull() bool { return n == nil || n.kind == kindNull }

// IsObject reports whether the value is an object.
func (n *Node) IsObject() bool { return n != nil && n.kind == kindObject }

// Text returns the value if it is a string.
func (n *Node) Text() (text string, ok bool) {
	if n == nil || n.kind != kindString {
		return "", false
	}
	return n.literal.String(), true
}

// Number returns the value if it is a number that a float64 can hold.
func (n *Node) Number() (number float64, ok bool) {
	if n == nil || n.kind != kindNumber {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(n.literal), 64)
	return number, err == nil
}

// With returns a copy of an object in which the key has the value. A nil value removes the key.
func (n *Node) With(key string, value *Node) *Node {
	changed := *n
	changed.members = slices.Clone(n.members)
	switch i := n.find(key); {
	case i >= 0 && value == nil:
		changed.members = slices.Delete(changed.members, i, i+1)
	case i >= 0:
		changed.members[i].value = value
	case value != nil:
		changed.members = append(changed.members, member{key: key, at: value.at, value: value})
	}
	if len(changed.members) != len(n.members) {
		changed.index()
	}
	return &changed
}

// File returns the file in which the value was written.
func (n *Node) File() files.Ref { return n.at.source.ref }

// Place returns where the value starts.
func (n *Node) Place() diag.Place { return n.at.place() }

// Locate implements [diag.Locator].
func (n *Node) Locate(path []string) diag.Place {
	for _, step := range path {
		next := n.Get(step)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.elements) {
			next = n.elements[i]
		}
		if next == nil {
			break
		}
		n = next
	}
	return n.Place()
}

// JSON returns the value as plain, compact JSON.
func (n *Node) JSON() []byte {
	var parts [][]byte
	for _, m := range n.members {
		parts = append(parts, slices.Concat(hujson.String(m.key), []byte(":"), m.value.JSON()))
	}
	for _, element := range n.elements {
		parts = append(parts, element.JSON())
	}
	switch inner := bytes.Join(parts, []byte(",")); n.kind {
	case kindObject:
		return slices.Concat([]byte("{"), inner, []byte("}"))
	case kindArray:
		return slices.Concat([]byte("["), inner, []byte("]"))
	}
	return n.literal
}

// describe words the value for a message.
func (n *Node) describe() string {
	switch n.kind {
	case kindObject:
		return "an object"
	case kindArray:
		return "a list"
	}
	return abridge(string(n.literal))
}

func abridge(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}

// Raw is a setting that takes any JSON, left undecoded.
type Raw struct{ *Node }

// MarshalJSON implements [json.Marshaler].
func (r Raw) MarshalJSON() ([]byte, error) {
	if r.Node == nil {
		return json.Marshal(nil)
	}
	return r.JSON(), nil
}
