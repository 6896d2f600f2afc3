package pack

import (
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// Integer is a type whose every value a float64 holds exactly, or that is checked to be.
type Integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64
}

// Field describes a key whose value is written or read by value, and is sent only if send holds.
func Field[T any](c *Codec, key string, v *T, send bool, value func(*T, *Codec)) {
	if c.field(key, send) {
		value(v, c)
	}
}

// Int describes an integer. One that does not fit T is refused.
func Int[T Integer](c *Codec, key string, v *T) {
	if c.field(key, true) {
		IntValue(v, c)
	}
}

// OptionalInt is [Int] for a key that is left out when zero.
func OptionalInt[T Integer](c *Codec, key string, v *T) {
	if c.field(key, *v != 0) {
		IntValue(v, c)
	}
}

// IntValue writes or reads an integer.
func IntValue[T Integer](v *T, c *Codec) {
	if c.writing {
		c.enc.EncodeInt(int64(*v))
	} else {
		*v = narrow[T](c, c.whole())
	}
}

func narrow[T Integer](c *Codec, n int64) T {
	if int64(T(n)) != n {
		c.fail("%d is out of range", n)
	}
	return T(n)
}

// Float64 describes a finite number.
func Float64(c *Codec, key string, v *float64) { Field(c, key, v, true, Float64Value) }

// OptionalFloat64 is [Float64] for a key that is left out when zero.
func OptionalFloat64(c *Codec, key string, v *float64) { Field(c, key, v, *v != 0, Float64Value) }

// Optional describes a key whose absence is told from a zero value, by a nil pointer.
func Optional[T any](c *Codec, key string, v **T, value func(*T, *Codec)) {
	if !c.field(key, *v != nil) {
		return
	}
	if !c.writing {
		*v = new(T)
	}
	value(*v, c)
}

// Float64Value writes or reads a finite number.
func Float64Value(v *float64, c *Codec) {
	if c.writing {
		c.enc.EncodeFloat64(*v)
	} else {
		*v = c.number()
	}
}

// Float32 describes a finite number that is sent in single precision.
func Float32(c *Codec, key string, v *float32) { Field(c, key, v, true, Float32Value) }

// Float32Value writes or reads a finite number in single precision.
func Float32Value(v *float32, c *Codec) {
	if c.writing {
		c.enc.EncodeFloat32(*v)
		return
	}
	x := c.number()
	if math.Abs(x) > math.MaxFloat32 {
		c.fail("%v is out of range", x)
	}
	*v = float32(x)
}

// Bool describes a key that is left out when false.
func Bool(c *Codec, key string, v *bool) {
	switch {
	case !c.field(key, *v):
	case c.writing:
		c.enc.EncodeBool(true)
	default:
		code := c.peek()
		c.Require(code == msgpcode.True || code == msgpcode.False, "must be true or false")
		*v = code == msgpcode.True
	}
}

// String describes a key that is left out when empty.
func String[T ~string](c *Codec, key string, v *T) {
	if c.field(key, *v != "") {
		StringValue(v, c)
	}
}

// StringValue writes or reads UTF-8 text. Other bytes are written as U+FFFD, and refused when read.
func StringValue[T ~string](v *T, c *Codec) {
	if c.writing {
		text := string(*v)
		if !utf8.ValidString(text) {
			text = string([]rune(text))
		}
		c.enc.EncodeString(text)
		return
	}
	text := c.text("must be a string")
	c.Require(utf8.Valid(text), "must be UTF-8")
	*v = T(text)
}

// Map describes a map, which is sent only if send holds. It reports whether the map is there.
func Map[T any](c *Codec, key string, v *T, send bool, fields func(*T, *Codec)) bool {
	there := c.field(key, send)
	if there {
		object(c, v, fields)
	}
	return there
}

// OptionalMap is [Optional] for a map.
func OptionalMap[T any](c *Codec, key string, v **T, fields func(*T, *Codec)) {
	Optional(c, key, v, func(v *T, c *Codec) { object(c, v, fields) })
}

// Maps describes an array of maps, which is left out when empty.
func Maps[T any](c *Codec, key string, list *[]T, fields func(*T, *Codec)) {
	List(c, key, list, func(v *T, c *Codec) { object(c, v, fields) })
}

// List describes an array, which is left out when empty.
func List[S ~[]T, T any](c *Codec, key string, list *S, value func(*T, *Codec)) {
	if c.field(key, len(*list) > 0) {
		ListValue(list, c, value)
	}
}

// ListValue writes or reads an array.
func ListValue[S ~[]T, T any](list *S, c *Codec, value func(*T, *Codec)) {
	if c.writing {
		c.enc.EncodeArrayLen(len(*list))
	} else {
		*list = make(S, c.arrayLen(MaxItems))
	}
	for i := 0; i < len(*list) && (c.writing || c.err == nil); i++ {
		value(&(*list)[i], c)
	}
}

// Pairs describes a table of strings, as an array of [name, value] by rising name. It is left out when empty.
func Pairs(c *Codec, key string, table *map[string]string) {
	var pairs [][2]string
	for _, name := range slices.Sorted(maps.Keys(*table)) {
		pairs = append(pairs, [2]string{name, (*table)[name]})
	}
	List(c, key, &pairs, func(pair *[2]string, c *Codec) {
		Tuple(c, len(pair))
		StringValue(&pair[0], c)
		StringValue(&pair[1], c)
	})
	if c.writing || c.err != nil || len(pairs) == 0 {
		return
	}
	*table = map[string]string{}
	for _, pair := range pairs {
		(*table)[pair[0]] = pair[1]
	}
}

// Tuple begins an array of exactly n values, which the caller describes next.
func Tuple(c *Codec, n int) {
	if c.writing {
		c.enc.EncodeArrayLen(n)
	} else if c.arrayLen(n) != n {
		c.fail("must have %d items", n)
	}
}
