package config

import (
	"github.com/tailscale/hujson"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/files/jsonc"
	"github.com/throng-crowd/throng/internal/limit"
)

// Read reads and parses a file of settings, unless it is too large to be one.
func Read(ref files.Ref) (*Node, error) {
	const cure = "is this the right file?"
	data, err := ref.ReadAtMost(limit.WorldFile, cure)
	if err != nil {
		return nil, err
	}
	if err := jsonc.CheckSize(data, cure); err != nil {
		return nil, diag.Errorf(ref.Place(), "%v", err)
	}
	return Parse(ref, data)
}

// Parse parses the contents of a file, in any encoding that [files.Text] knows.
// The error is a [*diag.Problem]. Repeated keys are left for [Decode] to report.
func Parse(ref files.Ref, data []byte) (*Node, error) {
	src := newSource(ref, data)
	value, err := src.parse()
	if err != nil {
		return nil, err
	}
	return src.node(value), nil
}

func (s *source) parse() (hujson.Value, error) {
	value, plain, mistake := jsonc.Parse(s.text)
	switch s.text = plain; {
	case mistake == nil:
		return value, nil
	case mistake.Offset < 0:
		return value, diag.Errorf(s.ref.Place(), "%s", mistake.Message)
	}
	return value, diag.Errorf(position{s, mistake.Offset}.place(), "%s", mistake.Message)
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
		n.index()
	}
	return n
}
