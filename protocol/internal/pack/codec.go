// Package pack reads and writes msgpack maps from one description of their fields.
//
// A description is a function that calls [Int], [String] and the like once for each key. Run by
// [Write] it appends the keys; run by [Read] it looks them up. A key that is absent
// or nil leaves its field alone, and keys that nobody asks for are skipped.
//
// Reading uses only the tokens of the msgpack library. Its reflection trusts declared lengths,
// has no depth limit, wraps integers that do not fit, and lets NaN and trailing bytes pass.
package pack

import (
	"bytes"
	"fmt"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// The limits of what is read.
const (
	MaxDepth = 8       // maps and arrays inside one another
	MaxKeys  = 64      // in one map whose keys are looked up
	MaxItems = 1 << 16 // in a list
	MaxRows  = 1 << 20 // in a column
)

// Codec writes or reads one message at a time. The zero value is ready; do not copy one that has been used.
type Codec struct {
	writing bool
	key     string // the last one asked for, for errors
	err     error

	enc     *msgpack.Encoder
	out     appender
	written int // keys of the innermost map

	dec   *msgpack.Decoder
	data  []byte
	src   bytes.Reader
	keys  []entry // of the maps that are open, outermost first
	first int     // where the innermost map's keys begin
}

// appender is a writer that cannot fail, which is why the encoder's errors go unchecked.
type appender []byte

func (a *appender) Write(p []byte) (int, error) { *a = append(*a, p...); return len(p), nil }
func (a *appender) WriteByte(b byte) error      { *a = append(*a, b); return nil }

// Write appends to buf the map that fields describes.
func Write[T any](c *Codec, buf []byte, v T, fields func(T, *Codec)) []byte {
	if c.enc == nil {
		c.enc = msgpack.NewEncoder(&c.out)
	}
	c.writing, c.out = true, buf
	object(c, v, fields)
	buf, c.out = c.out, nil
	return buf
}

// Read fills v from the map in data, which must hold nothing else.
func Read[T any](c *Codec, data []byte, v T, fields func(T, *Codec)) error {
	if c.dec == nil {
		c.dec = msgpack.NewDecoder(&c.src)
	}
	c.writing, c.key, c.err, c.data, c.keys = false, "", nil, data, c.keys[:0]
	c.src.Reset(data)
	object(c, v, fields)
	if c.src.Len() > 0 {
		c.key = ""
		c.fail("%d bytes follow the message", c.src.Len())
	}
	return c.err
}

// Require refuses a message being read unless ok holds of the key last described.
func (c *Codec) Require(ok bool, rule string) {
	if !ok && !c.writing {
		c.fail("%s", rule)
	}
}

func (c *Codec) fail(format string, args ...any) {
	if c.err != nil {
		return
	}
	c.err = fmt.Errorf(format, args...)
	if c.key != "" {
		c.err = fmt.Errorf("%q: %w", c.key, c.err)
	}
}

// field writes the key if the value is to be sent, or finds it, and reports whether the value comes next.
func (c *Codec) field(key string, send bool) bool {
	c.key = key
	if !c.writing {
		return c.find(key)
	}
	if send {
		c.written++
		c.enc.EncodeString(key)
	}
	return send
}

func object[T any](c *Codec, v T, fields func(T, *Codec)) {
	if c.writing {
		header, outer := len(c.out), c.written
		c.out, c.written = append(c.out, 0), 0
		fields(v, c)
		c.closeMap(header)
		c.written = outer
		return
	}
	outer := c.first
	c.first = len(c.keys)
	c.index()
	end := c.offset()
	fields(v, c)
	c.keys, c.first = c.keys[:c.first], outer
	c.seek(end)
}

// closeMap fills in the header that was left blank while the number of keys was unknown.
func (c *Codec) closeMap(header int) {
	if c.written <= int(msgpcode.FixedMapMask) {
		c.out[header] = msgpcode.FixedMapLow | byte(c.written)
		return
	}
	c.out = append(c.out, 0, 0)
	copy(c.out[header+3:], c.out[header+1:])
	c.out[header], c.out[header+1], c.out[header+2] = msgpcode.Map16, byte(c.written>>8), byte(c.written)
}
