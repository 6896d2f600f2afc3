package render

import (
	"image"

	"github.com/g3n/engine/gls"
)

// maxAnisotropy is GL_TEXTURE_MAX_ANISOTROPY, which G3N does not name. A driver without it ignores the call.
const maxAnisotropy = 0x84FE

// texture is used in place of G3N's Texture2D, which rebuilds its mipmaps at every upload.
type texture struct {
	gl     *gls.GLS
	handle uint32
}

func newTexture(gl *gls.GLS, filter, wrap int32) texture {
	t := texture{gl, gl.GenTexture()}
	t.use()
	gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_WRAP_T, wrap)
	return t
}

// newPicture returns a texture that is filtered and not repeated.
func newPicture(gl *gls.GLS, picture *image.NRGBA) texture {
	t := newTexture(gl, gls.LINEAR, gls.CLAMP_TO_EDGE)
	t.setPicture(picture)
	return t
}

// surface returns the texture of a material's picture.
func (r *Renderer) surface(picture *image.NRGBA) texture {
	return r.surfaces.get(picture, func() texture { return r.newSurface(picture) })
}

// newSurface returns a texture that repeats and has mipmaps.
func (r *Renderer) newSurface(picture *image.NRGBA) texture {
	t := newTexture(r.gl, gls.LINEAR, gls.REPEAT)
	t.setPicture(picture)
	r.gl.GenerateMipmap(gls.TEXTURE_2D)
	if r.software {
		r.gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MIN_FILTER, gls.LINEAR_MIPMAP_NEAREST)
	} else {
		r.gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MIN_FILTER, gls.LINEAR_MIPMAP_LINEAR)
		r.gl.TexParameteri(gls.TEXTURE_2D, maxAnisotropy, 8)
	}
	return t
}

// use binds the texture to a unit that no shader reads, so that an upload disturbs no sampler.
func (t texture) use() {
	t.gl.ActiveTexture(gls.TEXTURE7)
	t.gl.BindTexture(gls.TEXTURE_2D, t.handle)
}

func (t texture) setPicture(picture *image.NRGBA) {
	t.use()
	size := picture.Rect.Size()
	t.gl.TexImage2D(gls.TEXTURE_2D, 0, gls.RGBA8, int32(size.X), int32(size.Y), gls.RGBA, gls.UNSIGNED_BYTE, picture.Pix)
}

func (t texture) release() { t.gl.DeleteTextures(t.handle) }
