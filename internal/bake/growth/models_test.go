//go:build unix

package growth

import (
	"bytes"
	"math"
	"math/rand/v2"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/gltf"
	"github.com/throng-crowd/throng/internal/scene/obj"
	"github.com/throng-crowd/throng/internal/scene/shape"
)

func glb(level func(times int) *scene.Scene) func(int) []byte {
	return func(times int) []byte {
		var data bytes.Buffer
		if err := gltf.Write(&data, level(times)); err != nil {
			panic(err)
		}
		return data.Bytes()
	}
}

func wavefront(level func(times int) *scene.Scene) func(int) []byte {
	return func(times int) []byte { return obj.Files(level(times), "level")[0].Data }
}

// side returns how many lie along a square of about so many.
func side(count int) int { return int(math.Round(math.Sqrt(float64(count)))) }

// net returns about so many triangles, over a surface that is given for u and v from 0 to 1.
func net(triangles int, at func(u, v float64) geom.Vec3) *scene.Scene {
	var m scene.Mesh
	n := uint32(side(triangles/2)) + 1
	for i := range n * n {
		m.Positions = append(m.Positions, at(float64(i%n)/float64(n-1), float64(i/n)/float64(n-1)))
		if i%n > 0 && i >= n {
			m.Indices = append(m.Indices, i-n-1, i-1, i, i-n-1, i, i-n)
		}
	}
	return shape.Scene(m)
}

// terrain is 60,000 triangles on a hectare of hills.
func terrain(times int) *scene.Scene {
	return net(60_000*times, func(u, v float64) geom.Vec3 {
		return geom.Vec3{X: float32(100 * u), Y: float32(2 * math.Sin(15*u) * math.Cos(12*v)), Z: float32(100 * v)}
	})
}

// body is a lumpy column of 6,000 triangles.
func body(times int) *scene.Scene {
	return net(6000*times, func(u, v float64) geom.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * u)
		radius := 0.2 + 0.05*math.Sin(20*v)
		return geom.Vec3{X: float32(radius * cos), Y: float32(1.8 * v), Z: float32(radius * sin)}
	})
}

// blocks is a town 240 m square.
func blocks(times int) *scene.Scene { return shape.Blocks(side(36 * times)) }

// tower is eight floors, 40 m square.
func tower(times int) *scene.Scene {
	var floors []scene.Mesh
	for i := range 8 * times {
		floors = append(floors, shape.Box(0, 0, 40, 40, 3*float32(i), 3*float32(i)+0.2))
	}
	return shape.Scene(floors...)
}

// foliage is 50,000 loose, solid, two-sided leaves in a hundred crowns over a hectare.
func foliage(times int) *scene.Scene {
	luck := rand.New(rand.NewPCG(1, 1))
	near := func(p geom.Vec3, reach float32) geom.Vec3 {
		return p.Add(geom.Vec3{X: 2*luck.Float32() - 1, Y: 2*luck.Float32() - 1, Z: 2*luck.Float32() - 1}.Scale(reach))
	}
	leaves := scene.Mesh{Name: "leaves", Material: 1}
	for i := range uint32(50_000 * times) {
		p := near(geom.Vec3{X: float32(i%10*10 + 5), Y: 6, Z: float32(i/10%10*10 + 5)}, 3)
		leaves.Positions, leaves.Indices = append(leaves.Positions, p, near(p, 0.3), near(p, 0.3)), append(leaves.Indices, 3*i, 3*i+1, 3*i+2)
	}
	level := shape.Scene(shape.Floor(0, 0, 100, 100, 0), leaves)
	level.Materials = append(level.Materials, scene.Material{Color: [4]float32{0.1, 0.4, 0.1, 1}, DoubleSided: true})
	return level
}

// props is 900 crates 4 m apart, each a mesh of its own, with a lamp to every ten and a door to every five.
func props(times int) *scene.Scene {
	n := side(900 * times)
	level := shape.Scene(shape.Floor(0, 0, float32(4*n), float32(4*n), 0))
	for i := range n * n {
		x, z := float32(i%n*4+1), float32(i/n*4+1)
		crate := shape.Box(x, z, x+1, z+1, 0, 2)
		if i%5 == 0 {
			crate.Name = "door"
		}
		if level.Meshes = append(level.Meshes, crate); i%10 == 0 {
			level.Lights = append(level.Lights, scene.Light{At: geom.Vec3{X: x, Y: 3, Z: z}, Direction: geom.Vec3{Y: -1}, Color: [3]float32{1, 1, 1}, Intensity: 2000})
		}
	}
	return level
}
