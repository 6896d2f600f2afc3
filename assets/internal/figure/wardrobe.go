package figure

import "github.com/throng-crowd/throng/assets/internal/paint"

// colors are those of the materials. A client replaces the first seven for each person.
var colors = map[string]paint.Color{
	"skin": 0xe0a882, "hair": 0x5a3a26, "hair_grey": 0xc8c8c8, "clothes": 0x3f7fa8, "trousers": 0x3c4458, "shoes": 0x44322a, "accent": 0xc8543c,
	"eyes": 0x1c1418, "white": 0xf4f0e8, "lips": 0x8a3c38, "leather": 0x7c4c2c,
}

// A person has one style, and wears the materials whose names list it after a #, besides those with no list.

func adultWardrobe(m *model) {
	m.inHead("hair").hairCap(shortLine)
	m.onBody("white#15").shirtFront()
	m.onBody("accent#1").tie()
	m.inHead("hair#2").longHair(-1.5)
	m.onBody("clothes#267").skirt(0.56)
	m.onBody("accent#8").skirt(0.52)
	m.onBody("skin#248").neckline()
	m.onBody("leather#26").hoop(1.04, 1.08)
	m.inHead("accent#3").peakedCap()
	m.inHead("hair#4").ponytail()
	m.onBody("leather#48").satchel()
	m.inHead("hair#5").beard()
	m.onBody("accent#35").backpack()
	m.inHead("hair#6").longHair(-0.8)
	m.onBody("accent#67").scarf()
	m.inHead("trousers#7").brimmedHat()
	m.inHead("hair#8").bun()
}

func seniorWardrobe(m *model) {
	m.inHead(m.hair).shell(1, headSides-2, hairline{0, 0.2, 0.02, -0.35, -0.55}, hairline{0, 0.3, 0.5, 0.55, 0.55}, 0.07)
	m.inHead(m.hair + "#246").hairCap(shortLine)
	m.onBody("white#125").shirtFront()
	m.inHead(m.hair + "#13").moustache()
	m.inHead("eyes#125").spectacles()
	m.inHead(m.hair + "#2").bun()
	m.onBody("clothes#2456").skirt(0.5)
	m.inHead("trousers#3").peakedCap()
	m.inHead(m.hair + "#46").longHair(-0.6)
	m.onBody("accent#34").scarf()
	m.inHead(m.hair + "#5").beard()
	m.inHead("accent#56").brimmedHat()
	m.onBody("leather#26").satchel()
}

func childWardrobe(m *model) {
	m.inHead("hair").hairCap(fringeLine)
	m.onBody("white#13").hoop(1.14, 1.22)
	m.inHead("hair#2").pigtails()
	m.onBody("clothes#24").skirt(0.56)
	m.inHead("accent#3").peakedCap()
	m.inHead("hair#4").longHair(-0.85)
	m.onBody("accent#156").backpack()
	m.inHead("hair#6").ponytail()
}
