// Package character turns a glTF file into what a client needs to draw thousands of copies:
// one merged mesh at several levels of detail, and clips sampled to bone matrices.
//
// A [Model] stands on the origin, looks along +Z and is in metres. A vertex is drawn at the
// weighted sum of its bones' matrices, from [Clip.Pose], applied to its position.
package character

import (
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
)

// Model is a character, ready to draw. It must not be changed.
type Model struct {
	Levels    []Mesh           // of detail: the whole mesh, then ever fewer triangles, down to about 30
	Materials []scene.Material // Color and Texture multiply a vertex's Color
	Bones     []Bone           // at least one; parents come before their children
	Clips     []Clip           // at least one; see [Model.Clip]
	Height    float32          // metres, standing
	Radius    float32          // of a sphere about half the height that holds every pose
	Head      int              // the head's bone, or −1
	Feet      [2]int           // the left and the right foot's bones, or −1
	Sources   []files.Ref      // every file that was read
	Warnings  diag.List        // what the loader got round, and what looks wrong

	named map[string]int // indices into Clips
}

// Mesh is one level of detail.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32 // three a triangle, counter-clockwise from the front, in the order of their materials
	Error    float32  // about how far it strays from the whole mesh, metres
}

// Vertex is a point of a mesh in the bind pose.
type Vertex struct {
	Position, Normal geom.Vec3
	UV               [2]float32
	Color            [3]float32 // linear RGB; white unless the file has vertex colours
	Texel            [3]float32 // the texture's linear colour here, for drawing without it; white if there is none
	Material         uint16     // the same at a triangle's three corners
	Joints           [4]uint16  // indices into Model.Bones
	Weights          [4]float32 // greatest first; they sum to one
}

// Bone is a joint that moves vertices, or that others hang from.
type Bone struct {
	Name   string
	Parent int       // or −1
	Pivot  geom.Vec3 // the joint in the bind pose; the bone's matrix takes it to where the joint is
}

// Matrix is the three rows of an affine transform.
type Matrix [3][4]float32

// Point transforms a position.
func (m *Matrix) Point(p geom.Vec3) geom.Vec3 {
	return m.Direction(p).Add(geom.Vec3{X: m[0][3], Y: m[1][3], Z: m[2][3]})
}

// Direction transforms a vector.
func (m *Matrix) Direction(v geom.Vec3) geom.Vec3 {
	row := func(r *[4]float32) float32 { return r[0]*v.X + r[1]*v.Y + r[2]*v.Z }
	return geom.Vec3{X: row(&m[0]), Y: row(&m[1]), Z: row(&m[2])}
}

// posed returns where the vertex lies in a pose.
func (v *Vertex) posed(pose []Matrix) (at geom.Vec3) {
	for i, weight := range v.Weights {
		if weight > 0 {
			at = at.Add(pose[v.Joints[i]].Point(v.Position).Scale(weight))
		}
	}
	return at
}

// Rate is about how many frames a second of a clip holds.
const Rate = 30

// Clip is a looping animation that stays on the spot.
type Clip struct {
	Name     string   // in the file; empty for the rest pose of a model with no clips
	Seconds  float32  // one loop; above zero
	Frames   int      // frame i is at i/Frames of the loop, and the last leads back to the first
	Matrices []Matrix // by frame, then by bone
	// Speed is how fast the ground passes under its feet, in m/s, or zero if it is not a gait.
	// Feet do not slide if each metre walked plays 1/(Speed × Seconds) of the loop.
	Speed float32
	Steps []float32 // the fractions of a gait's loop at which a foot lands, in order
}

// Pose returns each bone's matrix in a frame.
func (c *Clip) Pose(frame int) []Matrix {
	bones := len(c.Matrices) / c.Frames
	return c.Matrices[frame*bones : (frame+1)*bones]
}

// Clip returns the index of the clip to play for a name such as "walk": one of [Standard], a key
// of [Settings.Clips], or a name given to [Load]. A missing run falls back to the walk, a missing
// walk to the run, and anything else to idle.
func (m *Model) Clip(name string) int {
	if index, ok := m.named[name]; ok {
		return index
	}
	return m.named["idle"]
}

// Standard lists the clips that every model answers to.
var Standard = []string{"idle", "walk", "run", "sit", "wave", "talk"}
