package people

import (
	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
)

// Drawing is the people in view, as the renderer takes them.
type Drawing struct {
	Groups    []Group            // some may be empty
	Bones     []character.Matrix // of those who are posed one by one
	Shadows   []ShadowVertex     // six each
	People    int
	Triangles int
}

// Batch is what people must share to be drawn in one call.
type Batch struct {
	Costume *costume.Costume
	Mesh    int
	Posed   bool // their bones are in [Drawing.Bones], and not in the costume's Frames
}

// Group is the people of one batch.
type Group struct {
	Batch
	Copies []Copy
}

// Copy is one person: sixteen texels of a table, which the renderer's person.vert reads.
type Copy struct {
	At    geom.Vec3
	Alpha float32

	Ahead     geom.Vec2 // the way they face, times their girth
	Height    float32   // a factor
	FirstBone float32

	Tints [costume.Roles]Tint

	Light  [3][4]float32 // the first four harmonics of red, of green and of blue
	Light2 [3][4]float32 // the next four
	Light3 [4]float32    // the last of red, green and blue
}

// Tint is the colour of one role. The style stands beside each, which saves the shader a fetch.
type Tint struct {
	Color geom.Vec3
	Style float32 // one bit
}

// ShadowVertex is a corner of a contact shadow.
type ShadowVertex struct {
	At       geom.Vec3
	U, V     float32 // −1 to 1 across the shadow
	Darkness float32
}

func (d *Drawing) reset() {
	// A group that stood empty may be of a costume that is gone for good.
	kept := d.Groups[:0]
	for _, g := range d.Groups {
		if len(g.Copies) > 0 {
			kept = append(kept, Group{g.Batch, g.Copies[:0]})
		}
	}
	*d = Drawing{Groups: kept, Bones: d.Bones[:0], Shadows: d.Shadows[:0]}
}

// add returns a new copy to fill in.
func (d *Drawing) add(batch Batch) *Copy {
	at := 0
	for at < len(d.Groups) && d.Groups[at].Batch != batch {
		at++
	}
	if at == len(d.Groups) {
		d.Groups = append(d.Groups, Group{Batch: batch})
	}
	g := &d.Groups[at]
	g.Copies = append(g.Copies, Copy{})
	d.People, d.Triangles = d.People+1, d.Triangles+batch.Costume.Meshes[batch.Mesh].Triangles
	return &g.Copies[len(g.Copies)-1]
}

func (c *Copy) setLight(shade *[27]float32) {
	for channel := range 3 {
		for i := range 4 {
			c.Light[channel][i], c.Light2[channel][i] = shade[3*i+channel], shade[3*(i+4)+channel]
		}
		c.Light3[channel] = shade[24+channel]
	}
}
