// Package costume prepares a character for drawing by the thousand, and says how each copy differs.
// It uses no OpenGL.
package costume

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/client-g3n/internal/picture"
	"github.com/throng-crowd/throng/client-g3n/internal/skeleton"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// Vertex is a point of one copy, as the renderer uploads it.
type Vertex struct {
	At, Normal      geom.Vec3
	UV              [2]float32
	Color           geom.Vec3 // linear RGB, before the person's tint and the texture
	Texel           geom.Vec3 // what stands for the texture from afar
	Joints, Weights [4]float32
	Role            float32 // which of a [Look]'s tints it takes
	Styles          float32 // a bit for each style that wears it
	Copy            float32 // zero here; the renderer numbers its copies
}

// Part is the triangles of a mesh that share a finish.
type Part struct {
	Finish
	Indices []uint32
}

// Finish is what triangles must share to be drawn in one call.
type Finish struct {
	Texture   *image.NRGBA // may be nil
	Cutoff    float32      // texels whose alpha is below it are holes
	BothSides bool
}

// Mesh is one level of detail.
type Mesh struct {
	Vertices  []Vertex
	Parts     []Part
	Triangles int
	Error     float32 // about how far it strays from the whole mesh, metres
}

// Costume is a character, ready to draw. It never changes.
type Costume struct {
	Model    *character.Model
	Skeleton *skeleton.Skeleton
	Meshes   []Mesh             // the whole one first
	Frames   []character.Matrix // every frame of every clip; see [Costume.Frame]
	Lying    int                // where in Frames the pose of the fallen starts
	Idle     int                // an index into Model.Clips
	Walk     Gait
	Run      Gait
	Warnings []string

	firstFrame []int // of each clip, in Frames
	fabrics    []fabric
	styles     int
	varied     bool // some material has a role
	grey       bool // of hair
}

// fabric is a material as it is drawn.
type fabric struct {
	role   Role
	styles uint8
	color  geom.Vec3
	Finish
}

// New prepares a model. Its name is for warnings.
func New(name string, m *character.Model) *Costume {
	c := &Costume{Model: m, Skeleton: skeleton.New(m), Idle: m.Clip("idle"), styles: 1}
	c.Walk, c.Run = gaitOf(m, "walk"), gaitOf(m, "run")
	for _, clip := range m.Clips {
		c.firstFrame, c.Frames = append(c.firstFrame, len(c.Frames)), append(c.Frames, clip.Matrices...)
	}
	c.Lying, c.Frames = len(c.Frames), append(c.Frames, m.Clips[c.Idle].Pose(0)...)
	c.Skeleton.Tip(c.Frames[c.Lying:], 1, 0)
	for _, warning := range m.Warnings {
		c.Warnings = append(c.Warnings, warning.Message)
	}
	pictures := map[*scene.Image]*image.NRGBA{nil: nil}
	for _, material := range m.Materials {
		if _, seen := pictures[material.Texture]; !seen {
			var err error
			if pictures[material.Texture], err = picture.Decode(material.Texture); err != nil {
				c.Warnings = append(c.Warnings, fmt.Sprintf("%s: material %q is drawn without its texture: %v", name, material.Name, err))
			}
		}
		c.addFabric(material, pictures[material.Texture])
	}
	for _, level := range c.levels() {
		c.Meshes = append(c.Meshes, c.mesh(level))
	}
	return c
}

func (c *Costume) addFabric(material scene.Material, texture *image.NRGBA) {
	f := fabric{color: picture.RGB([3]float32(material.Color[:3])), Finish: Finish{Texture: texture, BothSides: material.DoubleSided}}
	var highest int
	f.role, f.styles, highest = parseName(material.Name)
	c.styles = max(c.styles, highest)
	c.grey = c.grey || f.role == Hair && strings.Contains(strings.ToLower(material.Name), greySuffix)
	if texture != nil {
		// A painted shirt or face has its colours already.
		f.role, f.Cutoff = Plain, material.Cutoff
	}
	if f.role != Plain {
		f.color, c.varied = geom.Vec3{X: 1, Y: 1, Z: 1}, true
	}
	c.fabrics = append(c.fabrics, f)
}

func (c *Costume) mesh(level character.Mesh) Mesh {
	mesh := Mesh{Triangles: len(level.Indices) / 3, Error: level.Error}
	for _, v := range level.Vertices {
		mesh.Vertices = append(mesh.Vertices, c.fabrics[v.Material].dress(v))
	}
	for corners := range slices.Chunk(level.Indices, 3) {
		f := c.fabrics[level.Vertices[corners[0]].Material]
		at := slices.IndexFunc(mesh.Parts, func(p Part) bool { return p.Finish == f.Finish })
		if at < 0 {
			at, mesh.Parts = len(mesh.Parts), append(mesh.Parts, Part{Finish: f.Finish})
		}
		mesh.Parts[at].Indices = append(mesh.Parts[at].Indices, corners...)
	}
	return mesh
}

func (f fabric) dress(v character.Vertex) Vertex {
	dressed := Vertex{
		At: v.Position, Normal: v.Normal, UV: v.UV, Texel: picture.RGB(v.Texel), Weights: v.Weights,
		Color: geom.Vec3{X: f.color.X * v.Color[0], Y: f.color.Y * v.Color[1], Z: f.color.Z * v.Color[2]},
		Role:  float32(f.role), Styles: float32(f.styles),
	}
	for i, joint := range v.Joints {
		dressed.Joints[i] = float32(joint)
	}
	return dressed
}

// Frame returns where in Frames the pose nearest to a layer's phase starts.
func (c *Costume) Frame(l skeleton.Layer) int {
	frame, onwards := l.Frame(c.Model)
	if onwards > 0.5 {
		frame = (frame + 1) % c.Model.Clips[l.Clip].Frames
	}
	return c.firstFrame[l.Clip] + frame*len(c.Model.Bones)
}

// Coarsest returns the coarsest mesh that strays by no more than some metres.
func (c *Costume) Coarsest(allowed float32) int {
	level := len(c.Meshes) - 1
	for level > 0 && c.Meshes[level].Error > allowed {
		level--
	}
	return level
}
