package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/throng-crowd/throng/internal/files"
)

// Edit returns a file's text with a merge patch applied. Comments, layout, line ends and
// the order of keys stay as they were; the result is in UTF-8.
func Edit(ref files.Ref, data []byte, patch *Node) ([]byte, error) {
	src := newSource(ref, data)
	root, err := src.parse()
	if err != nil {
		return nil, err
	}
	e := editor{lineEnd: "\n"}
	if bytes.Contains(src.text, []byte("\r\n")) {
		e.lineEnd = "\r\n"
	}
	e.apply(&root, patch)
	edited := root.Pack()
	if mark := []byte("\xef\xbb\xbf"); bytes.HasPrefix(data, mark) {
		edited = slices.Concat(mark, edited)
	}
	return edited, nil
}

type editor struct{ lineEnd string }

func (e editor) apply(v *hujson.Value, patch *Node) {
	object, isObject := v.Value.(*hujson.Object)
	if list, ok := v.Value.(*hujson.Array); ok && patch.kind == kindArray && len(list.Elements) == len(patch.elements) {
		for i, element := range patch.elements {
			replace(&list.Elements[i], element)
		}
		return
	}
	if !isObject || !patch.IsObject() {
		replace(v, Merge(nil, patch))
		return
	}
	for _, m := range patch.members {
		i := slices.IndexFunc(object.Members, func(old hujson.ObjectMember) bool {
			return old.Name.Value.(hujson.Literal).String() == m.key
		})
		switch {
		case m.value.kind == kindNull && i >= 0:
			remove(object, i)
		case m.value.kind == kindNull:
		case i >= 0:
			e.apply(&object.Members[i].Value, m.value)
		default:
			e.add(object, m.key, Merge(nil, m.value))
		}
	}
}

// replace leaves a value that would not change as it was typed, with any comments inside it.
func replace(v *hujson.Value, with *Node) {
	if !bytes.Equal(new(source).node(*v).JSON(), with.JSON()) {
		v.Value = oneLine(with)
	}
}

// oneLine lays a value out with a space after each comma and colon.
func oneLine(n *Node) hujson.ValueTrimmed {
	space := func(i int) hujson.Extra { return hujson.Extra(" ")[:min(i, 1)] }
	switch n.kind {
	case kindObject:
		object := &hujson.Object{}
		for i, m := range n.members {
			object.Members = append(object.Members, newMember(space(i), m.key, m.value))
		}
		return object
	case kindArray:
		list := &hujson.Array{}
		for i, element := range n.elements {
			list.Elements = append(list.Elements, hujson.Value{BeforeExtra: space(i), Value: oneLine(element)})
		}
		return list
	}
	return n.literal
}

func newMember(before hujson.Extra, key string, value *Node) hujson.ObjectMember {
	return hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: before, Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: oneLine(value)},
	}
}

// add appends a member: on a line of its own if the closing brace has one, and else on the same line.
func (e editor) add(object *hujson.Object, key string, value *Node) {
	var before, comma hujson.Extra
	if n := len(object.Members); n > 0 {
		before = hujson.Extra(" ")
		if object.Members[n-1].Value.AfterExtra != nil {
			comma = hujson.Extra{} // hujson writes a trailing comma after an extra that is not nil
		}
	}
	if _, last, ok := lineEnds(object.AfterExtra); ok {
		indent := indentOf(object.AfterExtra) + "  "
		for _, m := range object.Members {
			if _, _, ownLine := lineEnds(m.Name.BeforeExtra); ownLine {
				indent = indentOf(m.Name.BeforeExtra)
			}
		}
		before = hujson.Extra(string(object.AfterExtra[:last]) + e.lineEnd + indent)
		object.AfterExtra = object.AfterExtra[last:]
	}
	added := newMember(before, key, value)
	added.Value.AfterExtra = comma
	object.Members = append(object.Members, added)
}

// remove deletes a member with the comment that ends its line. Other comments stay.
func remove(object *hujson.Object, i int) {
	gone, isLast := object.Members[i], i == len(object.Members)-1
	before, after := gone.Name.BeforeExtra, &object.AfterExtra
	if !isLast {
		after = &object.Members[i+1].Name.BeforeExtra
	}
	_, lineStart, startsLine := lineEnds(before)
	lineEnd, _, endsLine := lineEnds(*after)
	switch {
	case startsLine && endsLine:
		*after = slices.Concat(before[:lineStart], (*after)[lineEnd:])
	case endsLine || isLast && !startsLine:
		*after = slices.Concat(bytes.TrimRight(before, " \t"), *after)
	default:
		*after = slices.Concat(before, bytes.TrimLeft(*after, " \t"))
	}
	object.Members = slices.Delete(object.Members, i, i+1)
	if isLast && i > 0 && gone.Value.AfterExtra != nil && object.Members[i-1].Value.AfterExtra == nil {
		object.Members[i-1].Value.AfterExtra = hujson.Extra{}
	}
}

// lineEnds finds where the first and the last line end outside block comments start.
func lineEnds(extra hujson.Extra) (first, last int, found bool) {
	for i := 0; i < len(extra); i++ {
		switch rest := extra[i:]; {
		case bytes.HasPrefix(rest, []byte("/*")):
			i += bytes.Index(rest[2:], []byte("*/")) + len("/**/") - 1
		case bytes.HasPrefix(rest, []byte("//")):
			i += bytes.IndexByte(rest, '\n') - 1
		case rest[0] == '\n':
			if last = i; i > 0 && extra[i-1] == '\r' {
				last--
			}
			if !found {
				first, found = last, true
			}
		}
	}
	return first, last, found
}

// indentOf returns the blanks that start the last line.
func indentOf(extra hujson.Extra) string {
	_, last, _ := lineEnds(extra)
	line := strings.TrimLeft(string(extra[last:]), "\r\n")
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
