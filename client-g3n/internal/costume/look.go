package costume

import (
	"math/bits"
	"strings"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/rng"
)

// Role says which of a person's colours a material takes. A material gets one by its name.
type Role uint8

// The roles.
const (
	Plain Role = iota // keeps its own colour
	Skin
	Hair
	Clothes
	Trousers
	Shoes
	Accent
	Roles = iota
)

var roleNames = map[string]Role{"skin": Skin, "hair": Hair, "clothes": Clothes, "trousers": Trousers, "shoes": Shoes, "accent": Accent}

// palettes are in sRGB.
var palettes = [Roles][]uint32{
	Plain:    {0xffffff},
	Skin:     {0xf3cfb3, 0xedbf9c, 0xe0a983, 0xd09a6e, 0xb47d55, 0x92603f, 0x6f4832},
	Hair:     {0x2a2220, 0x2a2220, 0x45301f, 0x5f3e24, 0x835530, 0xa8512b, 0xc79d55, 0xe0c283},
	Clothes:  {0xd1543f, 0xe8913a, 0xe9c453, 0x79a85a, 0x35947f, 0x4a8fc7, 0x3c5a9a, 0x8a66b0, 0xd97d9c, 0xece6d8, 0x8f3b45, 0x6f8796},
	Trousers: {0x3b4a68, 0x4f6a94, 0x3d3d46, 0x6a5440, 0xb5a07c, 0x56624a, 0x77777f},
	Shoes:    {0x2e2a2a, 0x553a28, 0x7d5636, 0xdcd8d0},
	Accent:   {0xc2412f, 0xe5b23c, 0x2f7f86, 0x7a5136, 0x39466e, 0xe8dfcb},
}

var greyHair = []uint32{0xe8e6e2, 0xcfcdca, 0xaaa7a5, 0x8b8786}

// greySuffix on the name of a material of hair makes all the model's hair grey.
const greySuffix = "_grey"

const everyStyle = 0xff

// parseName reads a material's name, such as "hair#13": a role, and the styles that wear it.
// With no digits every style does, and highest is zero.
func parseName(name string) (role Role, styles uint8, highest int) {
	name, _, _ = strings.Cut(strings.ToLower(name), ".") // Blender numbers copies: "skin.001"
	name, digits, _ := strings.Cut(name, "#")
	role = roleNames[strings.TrimSuffix(name, greySuffix)]
	// 3ds Max calls its materials "Material #25".
	if digits == "" || strings.HasSuffix(name, " ") || strings.Trim(digits, "12345678") != "" {
		return role, everyStyle, 0
	}
	for _, digit := range digits {
		styles |= 1 << (digit - '1')
	}
	return role, styles, bits.Len8(styles)
}

// Look is how one person differs from the model.
type Look struct {
	Tints         [Roles]geom.Vec3 // linear RGB
	Style         int              // from zero
	Height, Girth float32          // factors
}

// Look returns the look of an appearance, which is the same on every client. The clothes take one of the
// given sRGB colours, if there are any; a model with no named materials takes it all over.
func (c *Costume) Look(appearance uint16, colors [][3]uint8) Look {
	r := rng.New(uint64(appearance))
	look := Look{Style: r.IntN(c.styles), Height: r.Between(0.95, 1.04)}
	look.Girth = look.Height * r.Between(0.92, 1.12)
	for role, palette := range palettes {
		if Role(role) == Hair && c.grey {
			palette = greyHair
		}
		rgb := palette[r.IntN(len(palette))]
		look.Tints[role] = picture.Linear(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb))
	}
	if len(colors) > 0 {
		rgb, role := colors[int(appearance)%len(colors)], Clothes
		if !c.varied {
			role = Plain
		}
		look.Tints[role] = picture.Linear(rgb[0], rgb[1], rgb[2])
	}
	return look
}
