package config

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
)

// Read reads and parses a file.
func Read(ref files.Ref) (*Node, error) {
	data, err := ref.Read()
	if err != nil {
		return nil, err
	}
	return Parse(ref, data)
}

// Parse parses the contents of a file, in any encoding that [files.Text] knows.
// The error is a [*diag.Problem]. Repeated keys are left for [Decode] to report.
func Parse(ref files.Ref, data []byte) (*Node, error) {
	src := newSource(ref, data)
	text := src.text
	if offset, found := tooDeep(text); found {
		return nil, diag.Errorf(position{src, offset}.place(), "brackets are nested more than %d deep; is this a settings file?", deepest)
	}
	// hujson wants a line end after a last line comment.
	value, err := hujson.Parse(slices.Concat(text, []byte("\n")))
	if err != nil {
		return nil, src.explain(err)
	}
	return src.node(value), nil
}

func (s *source) node(v hujson.Value) *Node {
	n := &Node{kind: v.Value.Kind(), at: position{s, v.StartOffset}}
	switch v := v.Value.(type) {
	case hujson.Literal:
		n.literal = v
	case *hujson.Array:
		for _, element := range v.Elements {
			n.elements = append(n.elements, s.node(element))
		}
	case *hujson.Object:
		first := make(map[string]int, len(v.Members))
		for _, m := range v.Members {
			key, at := m.Name.Value.(hujson.Literal).String(), position{s, m.Name.StartOffset}
			if i, repeated := first[key]; repeated {
				n.members[i].repeat = append(n.members[i].repeat, at)
				continue
			}
			first[key] = len(n.members)
			n.members = append(n.members, member{key: key, at: at, value: s.node(m.Value)})
		}
	}
	return n
}

// deepest bounds nesting, since the parser recurses and a stack overflow cannot be recovered from.
const deepest = 200

// tooDeep finds the first bracket outside strings and comments that opens more than deepest levels.
func tooDeep(text []byte) (offset int, found bool) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case bytes.HasPrefix(rest, []byte("//")):
			comment, _, _ := bytes.Cut(rest, []byte("\n"))
			i += len(comment)
		case bytes.HasPrefix(rest, []byte("/*")):
			comment, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			i += len(comment) + len("/**/") - 1
		case rest[0] == '{' || rest[0] == '[':
			if depth++; depth > deepest {
				return i, true
			}
		case rest[0] == '}' || rest[0] == ']':
			depth--
		}
	}
	return 0, false
}
