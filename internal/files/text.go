package files

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const utf8Mark = "\xef\xbb\xbf"

// Text returns a text file's contents as UTF-8 without a byte-order mark, whether it was saved
// as UTF-8, UTF-16 or UTF-32, or in Windows' Western code page. Line ends are left as they are.
func Text(data []byte) []byte {
	from := wideEncoding(data)
	if from == nil {
		text, marked := bytes.CutPrefix(data, []byte(utf8Mark))
		if marked || utf8.Valid(text) {
			return text
		}
		from = charmap.Windows1252
	}
	text, _ := from.NewDecoder().Bytes(data) // what cannot be decoded is replaced, not refused
	return text
}

// TextReader is [Text] for a file that is too large to hold.
func TextReader(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	head, _ := in.Peek(4) // a read error comes again
	if from := wideEncoding(head); from != nil {
		return from.NewDecoder().Reader(in)
	}
	if bytes.HasPrefix(head, []byte(utf8Mark)) {
		_, _ = in.Discard(len(utf8Mark))
	}
	return transform.NewReader(in, utf8OrWestern{})
}

// wideEncoding tells UTF-16 and UTF-32 by a mark, or UTF-16 by the zeros in its first two characters.
func wideEncoding(head []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	zeros := func(at int) bool {
		return len(head) >= 4 && head[at] == 0 && head[at+2] == 0 && head[1-at] != 0 && head[3-at] != 0
	}
	switch {
	case starts("\xff\xfe\x00\x00") || starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe") || starts("\xfe\xff") || zeros(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeros(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// utf8OrWestern takes each byte that is not UTF-8 for Windows-1252, since a stream cannot be judged as a whole.
type utf8OrWestern struct{ transform.NopResetter }

func (utf8OrWestern) Transform(to, from []byte, atEnd bool) (written, read int, err error) {
	if len(from) <= len(to) && utf8.Valid(from) {
		return copy(to, from), len(from), nil
	}
	for read < len(from) {
		r, size := utf8.DecodeRune(from[read:])
		if r == utf8.RuneError && size == 1 {
			if !atEnd && !utf8.FullRune(from[read:]) {
				return written, read, transform.ErrShortSrc
			}
			r = charmap.Windows1252.DecodeByte(from[read])
		}
		if written+utf8.RuneLen(r) > len(to) {
			return written, read, transform.ErrShortDst
		}
		written, read = written+utf8.EncodeRune(to[written:], r), read+size
	}
	return written, read, nil
}
