package protocol

import (
	"fmt"

	"github.com/throng-crowd/throng/protocol/internal/pack"
)

// Message is a pointer to one of this package's message types.
type Message interface {
	kind() string
	fields(*pack.Codec)
}

// kinds makes an empty message of each kind.
var kinds = map[string]func() Message{
	"hello":   func() Message { return new(Hello) },
	"intent":  func() Message { return new(Intent) },
	"camera":  func() Message { return new(Camera) },
	"ack":     func() Message { return new(Ack) },
	"ping":    func() Message { return new(Ping) },
	"inspect": func() Message { return new(Inspect) },
	"players": func() Message { return new(Players) },
	"command": func() Message { return new(Command) },
	"welcome": func() Message { return new(Welcome) },
	"delta":   func() Message { return new(Delta) },
	"pong":    func() Message { return new(Pong) },
	"answer":  func() Message { return new(Answer) },
	"result":  func() Message { return new(Result) },
	"hazards": func() Message { return new(Hazards) },
	"notice":  func() Message { return new(Notice) },
	"pace":    func() Message { return new(Pace) },
	"closed":  func() Message { return new(Closed) },
	"reload":  func() Message { return new(Reload) },
}

// Encoder writes messages. The zero value is ready. It is for one goroutine at a time, and must not be copied.
type Encoder struct{ codec pack.Codec }

// Append appends the message to buf. It allocates only to grow buf.
func (e *Encoder) Append(buf []byte, m Message) []byte {
	return pack.Write(&e.codec, buf, m, func(m Message, c *pack.Codec) {
		kind := m.kind()
		pack.String(c, "kind", &kind)
		m.fields(c)
	})
}

// Decoder reads messages. The zero value is ready. It is for one goroutine at a time, and must not be copied.
type Decoder struct{ codec pack.Codec }

// Decode returns the message in data, and keeps no reference to data in it. A sound message of a
// kind that this version does not know gives nil and no error, and is to be skipped.
// Any bytes are safe to decode: what is allocated is bounded by their length.
func (d *Decoder) Decode(data []byte) (Message, error) {
	var m Message
	err := pack.Read(&d.codec, data, &m, func(m *Message, c *pack.Codec) {
		var kind string
		pack.String(c, "kind", &kind)
		c.Require(kind != "", "is missing")
		if empty := kinds[kind]; empty != nil {
			*m = empty()
			(*m).fields(c)
		}
	})
	switch {
	case err == nil:
		return m, nil
	case m != nil:
		return nil, fmt.Errorf("bad %s message: %w", m.kind(), err)
	}
	return nil, fmt.Errorf("bad message: %w", err)
}

// Check returns the error that a reader would find in a message, such as a NaN. A server closes the connection for one.
func Check(m Message) error {
	_, err := new(Decoder).Decode(new(Encoder).Append(nil, m))
	return err
}
