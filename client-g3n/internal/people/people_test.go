package people

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/character"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/realdata"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/protocol"
)

// slide returns the median speed of a foot that is on the ground, as a share of the body's.
func slide(s *set, id uint32, velocity geom.Vec3) float32 {
	type sample struct{ height, speed float32 }
	var samples []sample
	var last [2]geom.Vec3
	for frame := range 360 {
		s.film(s.at(id, velocity.Scale(float32(frame)*dt)))
		soles := s.soles()
		for i := range soles {
			if frame > 90 {
				samples = append(samples, sample{soles[i].Y, soles[i].Flat().Dist(last[i].Flat()) / dt})
			}
		}
		last = soles
	}
	slices.SortFunc(samples, func(a, b sample) int { return int(1e5 * (a.height - b.height)) })
	lowest := samples[:len(samples)/6]
	slices.SortFunc(lowest, func(a, b sample) int { return int(1e5 * (a.speed - b.speed)) })
	return lowest[len(lowest)/2].speed / velocity.Len()
}

func TestFeetDoNotSlide(t *testing.T) {
	check := func(t *testing.T, s *set) {
		for i, velocity := range []geom.Vec3{{Z: 0.5}, {Z: 0.9}, {Z: 1.4}, {X: 1.4}, {Z: -1.4}, {Z: 3}, {Z: 4.5}} {
			if share := slide(s, uint32(10+i), velocity); share > 0.2 {
				t.Errorf("at %v m/s a planted foot moves at %.0f%% of the body's speed", velocity, 100*share)
			}
		}
	}
	for _, name := range []string{"adult", "senior", "child"} {
		t.Run(name, func(t *testing.T) { check(t, newSet(t, bundled(name), character.Settings{})) })
	}
	t.Run("Rogue", func(t *testing.T) {
		check(t, newSet(t, realdata.Path(t, "characters/Rogue.glb"), character.Settings{Height: 1.7}))
	})
}

func TestFootfallsComeAsTheFeetLand(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	var falls []Footfall
	for frame := range 660 {
		s.film(s.at(1, geom.Vec3{Z: 1.4 * dt * float32(frame)}))
		if frame < 60 || len(s.Footfalls) == 0 {
			continue
		}
		fall, soles := s.Footfalls[0], s.soles()
		if fall.Left != (soles[0].Z > soles[1].Z) || len(falls) > 0 && fall.Left == falls[len(falls)-1].Left {
			t.Fatalf("%+v came with the soles at %v", fall, soles)
		}
		falls = append(falls, fall)
	}
	if len(falls) < 16 || len(falls) > 24 {
		t.Errorf("%d steps in ten seconds at 1.4 m/s", len(falls))
	}
}

func TestNothingPopsWhenTheClipOrTheHeadingChanges(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	pose, last := s.at(1, geom.Vec3{}), make([]geom.Vec3, len(s.model.Bones))
	for frame := range 400 {
		pose.Clip = []string{"move", "wave", "sit", "talk", "no such clip"}[frame/80]
		pose.Heading = float64(frame/150) * 3
		s.film(pose)
		for b, bone := range s.model.Bones {
			now := s.drawn(b, bone.Pivot)
			if frame > 0 && now.Dist(last[b]) > 0.16 {
				t.Fatalf("in frame %d, of %s, %s jumps by %g m", frame, pose.Clip, bone.Name, now.Dist(last[b]))
			}
			last[b] = now
		}
	}
	if off := view.Turn(s.People()[0].Heading, 6); geom.Abs(off) > 0.01 {
		t.Errorf("the body is still %g from its heading", off)
	}
}

func TestTheHeadTurnsToTheWatchedPlayer(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	npc, player := s.at(1, geom.Vec3{}), s.at(2, geom.Vec3{X: 2, Z: 2})
	face := func(watching uint32) float32 {
		npc.Watching = watching
		for range 90 {
			s.film(npc, player)
		}
		neck := s.model.Bones[s.model.Head].Pivot
		return s.drawn(s.model.Head, neck.Add(geom.Vec3{Z: 1})).Sub(s.drawn(s.model.Head, neck)).Flat().Heading()
	}
	if watching, after := face(2), face(0); geom.Abs(watching-math.Pi/4) > 0.25 || geom.Abs(after) > 0.25 {
		t.Errorf("the head points at %g while watching, and at %g after", watching, after)
	}
}

func TestFeetMeetStairsAndTheBodyGlides(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{}, append(shape.Stairs(0, -2, 6, 2, 0, 3.6, 20), shape.Floor(-5, -2, 0, 2, 0))...)
	var lastHips float32
	for frame := range 300 {
		x := float32(frame) * dt
		pose := s.at(1, geom.Vec3{X: x, Y: 0.6*x + 0.09})
		pose.Heading = math.Pi / 2
		s.film(pose)
		hips := s.drawn(0, s.model.Bones[0].Pivot).Y
		if frame > 30 && geom.Abs(hips-lastHips) > 0.05 {
			t.Fatalf("at x = %g the hips jump by %g m", x, hips-lastHips)
		}
		lastHips = hips
	}
	// Standing sideways across the edge of a step, each foot has its own.
	for range 90 {
		s.film(s.at(3, geom.Vec3{X: 3, Y: 1.89}))
	}
	if soles := s.soles(); geom.Abs(soles[0].Y-1.98) > 0.02 || geom.Abs(soles[1].Y-1.8) > 0.02 {
		t.Errorf("the soles are at %v, on steps at 1.98 and 1.8", soles)
	}
	if n := len(s.Drawing.Shadows); n != 6 {
		t.Errorf("the shadow has %d corners", n)
	}
}

func TestASittersShadowIsUnderTheSeat(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{}, shape.Floor(-5, -5, 5, 5, 0), shape.Box(-1, -0.2, 1, 0.2, 0.4, 0.45))
	pose := s.at(1, geom.Vec3{})
	pose.Clip = "sit"
	if s.film(pose); len(s.Drawing.Shadows) != 6 || s.Drawing.Shadows[0].At.Y > 0.05 {
		t.Errorf("the shadow is %v", s.Drawing.Shadows)
	}
}

func TestSomeoneNewStartsWhereTheyAre(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	s.film(s.at(1, geom.Vec3{}))
	s.film(s.at(3, geom.Vec3{X: 90}))
	if p := s.People()[0]; len(s.People()) != 1 || p.Feet.X != 90 || p.velocity.Len() != 0 || len(s.Footfalls) != 0 {
		t.Errorf("the newcomer is at %v, moving at %v", p.Feet, p.velocity)
	}
}

func field(s *set, count int) (poses []protocol.Pose) {
	for i := range count {
		poses = append(poses, s.at(uint32(i+1), geom.Vec3{X: float32(i%50) - 25, Z: float32(i/50) + 30}))
	}
	return poses
}

func TestThousandsKeepToTheBudgetAndTheFrustum(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	s.Advance(s.where, Step{Poses: field(s, 3000), Real: 1})
	viewer := Viewer{Camera: cameraAt(geom.Vec3{Y: 10}, geom.Vec3{Z: 50}), Detail: Thrifty}
	for range 20 {
		s.Draw(viewer, &s.Drawing)
	}
	if d := s.Drawing; d.People != 3000 || d.Triangles > 150_000 || len(d.Groups) > 6 {
		t.Errorf("%d people are %d triangles in %d groups", d.People, d.Triangles, len(d.Groups))
	}
	if allocations := testing.AllocsPerRun(3, func() { s.Draw(viewer, &s.Drawing) }); allocations > 0 {
		t.Errorf("a frame allocates %g times", allocations)
	}
	viewer.Camera.Heading = math.Pi
	if s.Draw(viewer, &s.Drawing); s.Drawing.People != 0 {
		t.Errorf("%d people behind the camera are drawn", s.Drawing.People)
	}
}

func TestPickFindsTheNearestOnTheRay(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	s.Advance(s.where, Step{Poses: []protocol.Pose{s.at(1, geom.Vec3{Z: 9}), s.at(2, geom.Vec3{Z: 5}), s.at(3, geom.Vec3{X: 1, Z: 2})}})
	eye := geom.Vec3{Y: 1.5}
	if p := s.Pick(eye, geom.Vec3{Z: 1}, 20); p == nil || p.ID != 2 || s.Pick(eye, geom.Vec3{Z: 1}, 4) != nil {
		t.Errorf("picked %+v", p)
	}
	if p := s.Pick(geom.Vec3{Y: 10, Z: 9}, geom.Vec3{Y: -1}, 20); p == nil || p.ID != 1 {
		t.Errorf("from above, picked %+v", p)
	}
}

func TestTheCameraIsGivenRoomByAllButThePlayer(t *testing.T) {
	s := newSet(t, bundled("adult"), character.Settings{})
	poses := []protocol.Pose{s.at(1, geom.Vec3{Z: 1}), s.at(2, geom.Vec3{X: 0.3, Z: 1}), s.at(3, geom.Vec3{Z: 2})}
	s.Advance(s.where, Step{Poses: poses, World: dt, Real: 1, Own: 1, OwnSeconds: dt})
	for room, want := range map[float32]int{0: 3, 1: 2, 5: 1} {
		s.Draw(Viewer{Camera: cameraAt(geom.Vec3{Y: 1.5}, geom.Vec3{Y: 1.5, Z: 9}), Detail: Fine, Room: room}, &s.Drawing)
		if s.Drawing.People != want {
			t.Errorf("with %g m of room, %d people are drawn and not %d", room, s.Drawing.People, want)
		}
	}
}
