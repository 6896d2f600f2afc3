package gateway

import (
	"testing"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

func TestAnOverviewThinsAVastCrowdButNotRoundItsCamera(t *testing.T) {
	s := newStage(t, Options{})
	s.scatter(3*maxOverview, 1000)
	g := s.join(protocol.Hello{Role: protocol.RoleSpectator, Overview: true})
	g.look(geom.Vec3{})
	s.step()
	g.catchUp()
	seen := map[uint32]bool{}
	for _, p := range g.Latest(nil) {
		seen[p.ID] = true
	}
	for _, p := range s.frame.People {
		if p.Pos.Flat().Len() < testRange && !seen[p.ID] {
			t.Fatalf("%+v is near the camera, and was not sent", p)
		}
	}
	if share := float64(len(seen)) / float64(len(s.frame.People)); g.Status().OneIn != 4 || share < 0.24 || share > 0.26 {
		t.Errorf("%.3f of them were sent, as one in %d", share, g.Status().OneIn)
	}
}

func TestLinksComeAndGo(t *testing.T) {
	s := newStage(t, Options{})
	s.SetWorld(protocol.World{
		Origin: s.origin, Range: testRange, Configs: []protocol.Config{{}}, States: []string{"s"}, Clips: []string{"move"}, Relations: []string{"", "family"},
	}, 1)
	parent, child := s.spawn(sim.Person{}), s.spawn(sim.Person{})
	g := s.join(protocol.Hello{Role: protocol.RoleSpectator})
	g.look(geom.Vec3{})
	for _, c := range []struct {
		links    []sim.Link
		link     uint32
		relation string
	}{{[]sim.Link{{From: child, To: parent, Relation: 1}}, parent, "family"}, {}} {
		s.frame.Links = c.links
		s.step()
		g.catchUp()
		if poses := g.Latest(nil); poses[0].Link != 0 || poses[1].Link != c.link || poses[1].Relation != c.relation {
			t.Errorf("with %v they are %+v", c.links, poses)
		}
	}
}
