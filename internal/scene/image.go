package scene

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	"image/png"
	"math"

	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/webp" // registers the format

	"github.com/throng-crowd/throng/internal/limit"
)

// Image is a picture as it was stored.
type Image struct {
	MIME string // image/png or image/jpeg
	Data []byte
}

// Picture recognises one of the model's pictures by its contents. WebP and BMP become PNG, so that every client can read them.
func (s *Source) Picture(data []byte) (*Image, error) {
	format, area, err := pictureFormat(data)
	if err == nil {
		err = limit.AllPixels.Check(s.pixels+area, "use fewer or smaller textures")
	}
	if err != nil {
		return nil, err
	}
	s.pixels += area
	if !hasEnd(format, data) {
		return nil, errors.New("the picture is cut short, as by an unfinished download or copy; save it again")
	}
	picture := &Image{MIME: "image/" + format, Data: data}
	if format == "png" || format == "jpeg" {
		return picture, nil
	}
	pixels, err := picture.Decode()
	if err != nil {
		return nil, err
	}
	var converted bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&converted, pixels); err != nil {
		return nil, err
	}
	return &Image{MIME: "image/png", Data: converted.Bytes()}, nil
}

func pictureFormat(data []byte) (format string, pixels float64, err error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width <= 0 || size.Height <= 0 {
		return "", 0, errors.New("it is not a PNG, JPEG, WebP or BMP picture; save it as PNG")
	}
	pixels = float64(size.Width) * float64(size.Height)
	return format, pixels, limit.Pixels.Check(pixels, fmt.Sprintf("it is %d × %d, so scale it down", size.Width, size.Height))
}

// hasEnd looks for the mark that ends the formats which are not decoded on reading.
func hasEnd(format string, data []byte) bool {
	switch format {
	case "png":
		return bytes.LastIndex(data, []byte("\x00\x00\x00\x00IEND")) >= 0
	case "jpeg": // a thumbnail has an end of its own, before the picture's last scan starts
		return bytes.LastIndex(data, []byte("\xff\xd9")) > bytes.LastIndex(data, []byte("\xff\xda")) || decodes(data)
	}
	return true
}

func decodes(data []byte) bool {
	_, _, err := image.Decode(bytes.NewReader(data))
	return err == nil
}

// Decode returns the pixels, in sRGB.
func (m *Image) Decode() (image.Image, error) {
	if _, _, err := pictureFormat(m.Data); err != nil {
		return nil, err
	}
	pixels, _, err := image.Decode(bytes.NewReader(m.Data))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged (%w); save it again", err)
	}
	return pixels, nil
}

// Texel returns a picture's linear colour at a texture coordinate. The picture repeats.
func Texel(pixels image.Image, uv [2]float32) [3]float32 {
	area := pixels.Bounds()
	at := pixels.At(area.Min.X+wrapped(uv[0], area.Dx()), area.Min.Y+wrapped(uv[1], area.Dy()))
	c := color.NRGBAModel.Convert(at).(color.NRGBA)
	return [3]float32{Linear(float32(c.R) / 255), Linear(float32(c.G) / 255), Linear(float32(c.B) / 255)}
}

func wrapped(t float32, size int) int {
	f := float64(t)
	return max(0, min(size-1, int((f-math.Floor(f))*float64(size))))
}

// Linear converts one channel from sRGB.
func Linear(c float32) float32 {
	if c <= 0.04045 {
		return c / 12.92
	}
	return float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
}
