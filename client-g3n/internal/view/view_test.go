package view

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-crowd/throng/internal/geom"
)

func TestProjectionMatrixRayAndFrustumAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(t, "number") }
		c := Camera{Pose{geom.Vec3{X: number(-99, 99), Y: number(-9, 9)}, number(-4, 4), number(-1.5, 1.5)}, number(0.3, 2), 500, 1280, 720}
		x, y := number(-600, 1900), number(-400, 1100)
		offset := c.Ray(x, y).Scale(number(5, 100))
		gotX, gotY, ahead := c.Project(c.Eye.Add(offset))
		if !ahead || geom.Abs(gotX-x)+geom.Abs(gotY-y) > 0.5 {
			t.Fatalf("the ray through %g, %g projects to %g, %g", x, y, gotX, gotY)
		}
		m := c.Matrix()
		clip := func(row int) float32 { return m[row]*offset.X + m[4+row]*offset.Y + m[8+row]*offset.Z + m[12+row] }
		if dx, dy := (clip(0)/clip(3)+1)*640-x, (1-clip(1)/clip(3))*360-y; geom.Abs(dx)+geom.Abs(dy) > 0.5 {
			t.Fatalf("the matrix is %g, %g off", dx, dy)
		}
		margin, frustum := min(x, 1280-x, y, 720-y), c.Frustum()
		if seen := frustum.Sphere(c.Eye.Add(offset), 0); geom.Abs(margin) > 1 && seen != (margin > 0) {
			t.Fatalf("at %g, %g the frustum says %v", x, y, seen)
		}
	})
}

func TestRightIsRight(t *testing.T) {
	north := Camera{Towards(geom.Vec3{}, geom.Vec3{Z: -1}), DefaultFOV, 100, 1280, 720}
	if x, _, _ := north.Project(geom.Vec3{X: 1, Z: -5}); x <= 640 {
		t.Errorf("looking north, east is at x = %g", x)
	}
	r := Rig{Pose: north.Pose}
	if r.Look(0.5, 0); r.Forward().X <= 0 {
		t.Errorf("a right turn from north looks along %v", r.Forward())
	}
}

func TestTheBoomStopsShortOfAWall(t *testing.T) {
	wall := func(from, direction geom.Vec3, far float32) float32 { // at z = −1
		if direction.Z < 0 {
			return min(far, (from.Z+1)/-direction.Z)
		}
		return far
	}
	r := Rig{Mode: ThirdPerson}
	for range 200 {
		r.Follow(0.02, geom.Vec3{}, wall)
	}
	if r.Eye.Z < -1+Near || r.Eye.Z > -0.5 {
		t.Errorf("the eye is at %v", r.Eye)
	}
}

func TestTheEyeGlidesUpAStep(t *testing.T) {
	var r Rig
	r.Follow(0.01, geom.Vec3{}, nil)
	before := r.Eye.Y
	for range 100 {
		last := r.Eye.Y
		if r.Follow(0.01, geom.Vec3{Y: 0.3}, nil); r.Eye.Y-last > 0.03 {
			t.Fatalf("the eye jumped by %g m", r.Eye.Y-last)
		}
	}
	if rise := r.Eye.Y - before; geom.Abs(rise-0.3) > 0.001 {
		t.Errorf("the eye rose by %g m", rise)
	}
}
