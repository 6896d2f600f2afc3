package config

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/throng-crowd/throng/internal/diag"
)

func stringNode(text string, at position) *Node {
	return &Node{kind: kindString, literal: hujson.String(text), at: at}
}

// leaf fills v and reports true, unless v is made of other settings. A mistake leaves v as it was.
func (d *decoder) leaf(n *Node, v reflect.Value, s slot) bool {
	read := New(v.Type())
	before := len(*d.problems)
	if !d.ownReader(n, read, s) && !d.scalar(n, read, s) {
		return false
	}
	if len(*d.problems) == before {
		d.limit(n, read, s)
	}
	if len(*d.problems) == before {
		v.Set(read)
	}
	return true
}

// ownReader reads the types that know how to read themselves.
func (d *decoder) ownReader(n *Node, v reflect.Value, s slot) bool {
	var err error
	text, isText := n.Text()
	switch target := v.Addr().Interface().(type) {
	case *Raw:
		target.Node = n
	case *File:
		if !isText {
			d.mismatch(n, s, "a name in quotes", "")
			break
		}
		*target = File{Name: text, Ref: n.File().Sibling(text)}
	case json.Unmarshaler:
		if n.kind == kindNull {
			d.mismatch(n, s, "a value", "")
			break
		}
		err = target.UnmarshalJSON(n.JSON())
	case encoding.TextUnmarshaler:
		if !isText {
			d.mismatch(n, s, "text in quotes", "")
			break
		}
		err = target.UnmarshalText([]byte(text))
	default:
		return false
	}
	if err != nil {
		d.errorf(n.at, "%v", err)
	}
	return true
}

func (d *decoder) scalar(n *Node, v reflect.Value, s slot) bool {
	text, isText := n.Text()
	switch {
	case v.Kind() == reflect.String && isText:
		v.SetString(text)
	case v.Kind() == reflect.String:
		d.mismatch(n, s, "text in quotes", "")
	case v.Kind() == reflect.Bool && (n.kind == kindTrue || n.kind == kindFalse):
		v.SetBool(n.kind == kindTrue)
	case v.Kind() == reflect.Bool:
		d.mismatch(n, s, "true or false", unquoteHint(text == "true" || text == "false"))
	case v.CanFloat() || v.CanInt() || v.CanUint():
		d.number(n, v, s)
	case v.Kind() == reflect.Interface && v.NumMethod() == 0:
		if n.kind == kindNull || json.Unmarshal(n.JSON(), v.Addr().Interface()) != nil {
			d.mismatch(n, s, "a value", "")
		}
	default:
		return false
	}
	return true
}

func unquoteHint(helps bool) string {
	if helps {
		return "; remove the quotes"
	}
	return ""
}

func (d *decoder) number(n *Node, v reflect.Value, s slot) {
	const exact = 1 << 53 // a float64 holds every whole number up to this
	x, ok := n.Number()
	switch {
	case n.kind != kindNumber:
		text, _ := n.Text()
		_, err := strconv.ParseFloat(text, 64)
		d.mismatch(n, s, "a number", unquoteHint(err == nil))
	case !v.CanFloat() && x != math.Trunc(x):
		d.mismatch(n, s, "a whole number", "")
	case v.CanUint() && x < 0:
		d.mismatch(n, s, "at least 0", "")
	case !ok || math.Abs(x) > exact || v.CanInt() && v.OverflowInt(int64(x)) || v.CanUint() && v.OverflowUint(uint64(x)):
		d.errorf(n.at, "%s is too large for %s", n.describe(), s.name)
	case v.CanFloat():
		v.SetFloat(x)
	case v.CanInt():
		v.SetInt(int64(x))
	default:
		v.SetUint(uint64(x))
	}
}

// limit holds a value to its field's enum or range.
func (d *decoder) limit(n *Node, v reflect.Value, s slot) {
	if enum, ok := s.tag.Lookup("enum"); ok && v.Kind() == reflect.String {
		if words := strings.Split(enum, ","); !slices.Contains(words, v.String()) {
			d.errorf(n.at, "%s", diag.Unknown(s.name+" value", v.String(), words))
		}
	}
	if v.CanFloat() || v.CanInt() || v.CanUint() {
		x, plain := n.Number()
		if !plain || v.Kind() != reflect.Float32 {
			x = v.Convert(reflect.TypeFor[float64]()).Float()
		}
		if r := RangeOf(s.tag); !r.holds(x) {
			d.mismatch(n, s, r.String(), "")
		}
	}
}

// Range is the limits of a number. A nil limit does not apply.
type Range struct{ Min, Above, Max *float64 }

// RangeOf reads the tags min, above and max.
func RangeOf(tag reflect.StructTag) Range {
	limit := func(name string) *float64 {
		text, ok := tag.Lookup(name)
		if !ok {
			return nil
		}
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			panic(fmt.Sprintf("config: the tag %s:%q is not a number", name, text))
		}
		return &x
	}
	return Range{limit("min"), limit("above"), limit("max")}
}

func (r Range) holds(x float64) bool {
	return (r.Min == nil || x >= *r.Min) && (r.Above == nil || x > *r.Above) && (r.Max == nil || x <= *r.Max)
}

// String words the range, as in "above 0 and at most 30".
func (r Range) String() string {
	show := func(x *float64) string { return strconv.FormatFloat(*x, 'f', -1, 64) }
	if r.Min != nil && r.Max != nil {
		return "from " + show(r.Min) + " to " + show(r.Max)
	}
	var parts []string
	if r.Min != nil {
		parts = append(parts, "at least "+show(r.Min))
	}
	if r.Above != nil {
		parts = append(parts, "above "+show(r.Above))
	}
	if r.Max != nil {
		parts = append(parts, "at most "+show(r.Max))
	}
	return strings.Join(parts, " and ")
}
