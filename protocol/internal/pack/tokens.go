package pack

import (
	"bytes"
	"io"
	"math"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// entry is one key of a map being read.
type entry struct {
	key   []byte
	value int // its offset
}

func (c *Codec) offset() int { return len(c.data) - c.src.Len() }

func (c *Codec) seek(offset int) { c.src.Seek(int64(offset), io.SeekStart) }

// peek returns the next value's code. After a failure everything reads as nil, so that loops end.
func (c *Codec) peek() byte {
	if c.err != nil {
		return msgpcode.Nil
	}
	code, err := c.dec.PeekCode()
	c.check(err)
	return code
}

// check takes the error of a token whose code was right, so that it can only have been short.
func (c *Codec) check(err error) {
	if err != nil {
		c.fail("the message is cut short")
	}
}

// length checks a declared length against the bytes that are left, since each item takes at least one.
func (c *Codec) length(n int, err error) int {
	c.check(err)
	if n < 0 || n > c.src.Len() {
		c.check(io.ErrUnexpectedEOF)
	}
	if c.err != nil {
		return 0
	}
	return n
}

// take returns the next n bytes without copying them.
func (c *Codec) take(n int) []byte {
	from := c.offset()
	c.seek(from + n)
	return c.data[from : from+n]
}

func isMap(code byte) bool {
	return msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32
}

func isArray(code byte) bool {
	return msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32
}

func isInt(code byte) bool {
	return msgpcode.IsFixedNum(code) || code >= msgpcode.Uint8 && code <= msgpcode.Int64
}

func isFloat(code byte) bool { return code == msgpcode.Float || code == msgpcode.Double }

// skip passes over one value, which lies inside that many maps and arrays.
func (c *Codec) skip(depth int) {
	items := 0
	switch code := c.peek(); {
	case c.err != nil:
	case isInt(code) || isFloat(code) || code == msgpcode.Nil || code == msgpcode.True || code == msgpcode.False:
		c.skipScalar(code)
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		c.take(c.length(c.dec.DecodeBytesLen()))
	case msgpcode.IsExt(code):
		_, n, err := c.dec.DecodeExtHeader()
		c.take(c.length(n, err))
	case depth >= MaxDepth:
		c.fail("maps and arrays nest more than %d deep", MaxDepth)
	case isArray(code):
		items = c.length(c.dec.DecodeArrayLen())
	case isMap(code):
		items = 2 * c.length(c.dec.DecodeMapLen())
	default:
		c.fail("byte 0x%02x is not msgpack", code)
	}
	for ; items > 0 && c.err == nil; items-- {
		c.skip(depth + 1)
	}
}

func (c *Codec) skipScalar(code byte) {
	if msgpcode.IsFixedNum(code) {
		c.src.ReadByte()
		return
	}
	c.check(c.dec.Skip())
}

// index notes where each value of the map ahead begins. The outermost map's call checks the whole message.
func (c *Codec) index() {
	if !isMap(c.peek()) {
		c.fail("must be a map")
		return
	}
	n := c.length(c.dec.DecodeMapLen())
	if n > MaxKeys {
		c.fail("a map has more than %d keys", MaxKeys)
	}
	for ; n > 0 && c.err == nil; n-- {
		key := c.text("keys must be strings")
		for _, other := range c.keys[c.first:] {
			if bytes.Equal(key, other.key) {
				c.fail("the key %.32q comes twice", key)
			}
		}
		c.keys = append(c.keys, entry{key, c.offset()})
		c.skip(1)
	}
}

func (c *Codec) find(key string) bool {
	for _, e := range c.keys[c.first:] {
		if string(e.key) == key {
			c.seek(e.value)
			return c.peek() != msgpcode.Nil
		}
	}
	return false
}

func (c *Codec) text(otherwise string) []byte {
	if !msgpcode.IsString(c.peek()) {
		c.fail("%s", otherwise)
		return nil
	}
	return c.take(c.length(c.dec.DecodeBytesLen()))
}

func (c *Codec) arrayLen(most int) int {
	if !isArray(c.peek()) {
		c.fail("must be an array")
		return 0
	}
	n := c.length(c.dec.DecodeArrayLen())
	if n > most {
		c.fail("has more than %d items", most)
		return 0
	}
	return n
}

// number reads an integer or a float of any width: JavaScript and Lua choose by the value, not the field.
func (c *Codec) number() (x float64) {
	var err error
	switch code := c.peek(); {
	case code == msgpcode.Uint64:
		var u uint64
		u, err = c.dec.DecodeUint64()
		x = float64(u)
	case isInt(code) || isFloat(code):
		x, err = c.dec.DecodeFloat64()
	default:
		c.fail("must be a number")
	}
	c.check(err)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		c.fail("must be finite")
		return 0
	}
	return x
}

// whole reads an integer that a float64 holds exactly.
func (c *Codec) whole() int64 {
	x := c.number()
	if x != math.Trunc(x) || math.Abs(x) >= 1<<53 {
		c.fail("%v is not a whole number below 2^53", x)
		return 0
	}
	return int64(x)
}
