// Package figure generates the bundled characters: skinned, animated people who face +Z, with their left towards +X.
//
// Every body is drawn in the measures of an adult and then stretched to its [Figure]. Heads are drawn in
// units of their own half height, since a child's is nearly as large as an adult's.
package figure

import "github.com/throng-crowd/throng/internal/geom"

type vec = geom.Vec3

func xyz(x, y, z float32) vec { return vec{X: x, Y: y, Z: z} }

// Figure is the build, the gaits and the wardrobe of one character.
type Figure struct {
	Name string

	tall, wide float32 // the body's size, where an adult's is one
	head       float32 // half the head's height, metres
	belly      float32 // how far it stands out, metres
	stoop      float32 // of the chest, degrees
	hair       string  // the material
	summery    bool    // forearms and shins are bare
	walk, run  gait
	wardrobe   func(m *model)
}

// All lists the characters.
var All = []Figure{
	{
		Name: "adult", tall: 1, wide: 1, head: 0.135, hair: "hair", wardrobe: adultWardrobe,
		walk: walking(1.35, 30, 20), run: running(3.4, 21),
	},
	{
		Name: "senior", tall: 0.965, wide: 1.03, head: 0.133, belly: 0.035, stoop: 11, hair: "hair_grey", wardrobe: seniorWardrobe,
		walk: walking(0.95, 33, 11), run: running(2.2, 21),
	},
	{
		Name: "child", tall: 0.66, wide: 0.72, head: 0.124, belly: 0.01, hair: "hair", summery: true, wardrobe: childWardrobe,
		walk: walking(1.1, 24, 28), run: running(2.6, 17),
	},
}

// stretch takes a point of an adult's body to this figure's.
func (f *Figure) stretch(p vec) vec { return xyz(p.X*f.wide, p.Y*f.tall, p.Z*f.wide) }

// onHead takes a point in the head's units to the figure's body.
func (f *Figure) onHead(p vec) vec {
	return f.stretch(xyz(0, chinHeight, 0.008)).Add(p.Add(vec{Y: 1}).Scale(f.head))
}

// model builds the mesh.
func (f *Figure) model() *model {
	m := &model{Figure: f}
	m.trunk()
	for _, s := range sides {
		m.arm(s)
		m.leg(s)
	}
	m.skull()
	m.face()
	f.wardrobe(m)
	return m
}
