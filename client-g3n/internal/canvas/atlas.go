package canvas

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	atlasSide  = 1024 // pixels
	discRadius = 12   // pixels; the disc at the top left gives dots, round corners and, in its middle, solid colour
)

// Atlas is the coverage of every glyph in use, drawn when first needed.
type Atlas struct {
	Image   *image.Alpha
	Version int // rises whenever Image changes

	fonts     [3]*opentype.Font
	faces     map[faceKey]font.Face
	glyphs    map[glyphKey]glyph
	pen       image.Point // where the next glyph goes
	rowHeight int
	full      bool
}

type faceKey struct {
	face   Face
	pixels int
}

type glyphKey struct {
	faceKey
	r rune
}

// glyph is in pixels.
type glyph struct {
	from    Rect        // in the atlas
	offset  image.Point // of its top left from the pen on the baseline
	advance float32
}

func newAtlas() *Atlas {
	a := &Atlas{Image: image.NewAlpha(image.Rect(0, 0, atlasSide, atlasSide)), faces: map[faceKey]font.Face{}, full: true}
	for face, data := range [][]byte{Regular: goregular.TTF, Bold: gobold.TTF, Mono: gomono.TTF} {
		parsed, err := opentype.Parse(data)
		if err != nil {
			panic("canvas: an embedded font is damaged: " + err.Error())
		}
		a.fonts[face] = parsed
	}
	a.tidy()
	return a
}

// tidy starts again if the atlas has filled. It runs between frames, when no vertex points into it.
func (a *Atlas) tidy() {
	if !a.full {
		return
	}
	clear(a.Image.Pix)
	for y := range 2 * discRadius {
		for x := range 2 * discRadius {
			inside := discRadius - math.Hypot(float64(x)+0.5-discRadius, float64(y)+0.5-discRadius)
			a.Image.Pix[y*a.Image.Stride+x] = uint8(255 * min(max(inside/2+0.25, 0), 1))
		}
	}
	a.glyphs, a.pen, a.rowHeight, a.full = map[glyphKey]glyph{}, image.Pt(2*discRadius+2, 1), 2*discRadius, false
	a.Version++
}

func (a *Atlas) face(key faceKey) font.Face {
	face, ok := a.faces[key]
	if !ok {
		face, _ = opentype.NewFace(a.fonts[key.face], &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72}) // never fails
		a.faces[key] = face
	}
	return face
}

func (a *Atlas) glyph(key glyphKey) glyph {
	if g, ok := a.glyphs[key]; ok {
		return g
	}
	// A character that the font lacks comes back as its empty box.
	bounds, mask, at, advance, _ := a.face(key.faceKey).Glyph(fixed.Point26_6{}, key.r)
	g := glyph{offset: bounds.Min, advance: float32(advance) / 64}
	if to, ok := a.reserve(bounds.Size()); ok && mask != nil {
		draw.Draw(a.Image, to, mask, at, draw.Src)
		g.from = Rect{float32(to.Min.X), float32(to.Min.Y), float32(to.Dx()), float32(to.Dy())}
		a.Version++
	}
	a.glyphs[key] = g
	return g
}

func (a *Atlas) reserve(size image.Point) (image.Rectangle, bool) {
	if a.pen.X+size.X >= atlasSide {
		a.pen, a.rowHeight = image.Pt(1, a.pen.Y+a.rowHeight+1), 0
	}
	if a.pen.Y+size.Y >= atlasSide {
		a.full = true
		return image.Rectangle{}, false
	}
	to := image.Rectangle{a.pen, a.pen.Add(size)}
	a.pen.X, a.rowHeight = to.Max.X+1, max(a.rowHeight, size.Y)
	return to, true
}
