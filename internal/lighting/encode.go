package lighting

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/lightprobe"
)

// The encoding is a series of parts, each after its length as a little-endian uint32:
//
//	header, notes (a line each), probes, the map as a PNG, UVs, back UVs
const parts = 6

type header struct {
	Version uint32
	Display Display
	OpenAir lightprobe.SH
}

var order = binary.LittleEndian

// Encode returns the bytes that Decode reads.
func (b *Baked) Encode() (data []byte) {
	if b.encoded != nil {
		return slices.Clone(b.encoded)
	}
	// None of these can fail: the types are of fixed size, and they are written to memory.
	head, _ := binary.Append(nil, order, header{Version, b.Display, b.openAir})
	probes, _ := b.set.MarshalBinary()
	var picture bytes.Buffer
	if m := &b.Map; m.Width > 0 {
		pixels := &image.RGBA{Pix: m.Pixels, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&picture, pixels)
	}
	for _, part := range [parts][]byte{head, []byte(strings.Join(b.Notes, "\n")), probes, picture.Bytes(), encodeUVs(b.Map.UVs), encodeUVs(b.Map.BackUVs)} {
		data = append(order.AppendUint32(data, uint32(len(part))), part...)
	}
	return data
}

var errDamaged = errors.New("the baked light is damaged")

// Decode reads what Encode wrote. The bytes need not be trusted.
func Decode(data []byte) (*Baked, error) {
	b := &Baked{encoded: slices.Clone(data)}
	var part [parts][]byte
	for i := range part {
		if len(data) < 4 || uint64(order.Uint32(data)) > uint64(len(data)-4) {
			return nil, errDamaged
		}
		end := 4 + int(order.Uint32(data))
		part[i], data = data[4:end], data[end:]
	}
	if err := b.decodeHeader(part[0]); err != nil {
		return nil, err
	}
	if len(part[1]) > 0 {
		b.Notes = strings.Split(string(part[1]), "\n")
	}
	if err := b.set.UnmarshalBinary(part[2]); err != nil {
		return nil, err
	}
	b.setProbes(&b.set)
	if len(data) > 0 || !b.Map.decode(part[3], part[4], part[5]) {
		return nil, errDamaged
	}
	return b, nil
}

func (b *Baked) decodeHeader(data []byte) error {
	var h header
	if n, err := binary.Decode(data, order, &h); err != nil || n != len(data) || !finite(data[4:]) {
		return errDamaged
	}
	if h.Version != Version {
		return fmt.Errorf("the baked light is of version %d, and this program reads %d", h.Version, Version)
	}
	b.Display, b.openAir = h.Display, h.OpenAir
	return nil
}

func (m *Map) decode(picture, front, back []byte) (ok bool) {
	const mostSide, triangle = 4096, 3 * 8
	if len(picture) == 0 {
		return len(front)+len(back) == 0
	}
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	if err != nil || max(size.Width, size.Height) > mostSide || len(front)%triangle != 0 || len(back) != 0 && len(back) != len(front) {
		return false
	}
	decoded, _ := png.Decode(bytes.NewReader(picture))
	pixels, ok := decoded.(*image.RGBA)
	if !ok || !finite(front) || !finite(back) {
		return false
	}
	*m = Map{size.Width, size.Height, pixels.Pix, decodeUVs(front), decodeUVs(back)}
	return true
}

func encodeUVs(uvs [][2]float32) (data []byte) {
	for _, uv := range uvs {
		data = order.AppendUint32(order.AppendUint32(data, math.Float32bits(uv[0])), math.Float32bits(uv[1]))
	}
	return data
}

func decodeUVs(data []byte) (uvs [][2]float32) {
	for uv := range slices.Chunk(data, 8) {
		uvs = append(uvs, [2]float32{floatAt(uv), floatAt(uv[4:])})
	}
	return uvs
}

func floatAt(data []byte) float32 { return math.Float32frombits(order.Uint32(data)) }

func finite(floats []byte) bool {
	for one := range slices.Chunk(floats, 4) {
		if x := floatAt(one); x-x != 0 {
			return false
		}
	}
	return true
}
