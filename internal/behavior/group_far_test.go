package behavior

import (
	"testing"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/crowd"
)

func TestALeaderFarFromEveryPlayerWaitsAndWalksOn(t *testing.T) {
	movement := config.Defaults[crowd.Settings]()
	movement.FullDetail = 5
	program := mustBuild(t, machineText(`"a": {"do": "go_to", "at": [15, 0, 28]}`))
	s := &stage{t: t, Runner: NewRunner(program, crowd.New(yardMesh(t), movement, 2, nil), nil)}
	// Their turn there is in no tick in which everybody's heads are counted.
	leader := s.add(25, -15)
	straggler := s.addAs("one", "accompany", s.point(25, -29), leader)
	s.run(4)
	between(t, "the leader's speed", s.crowd.Vel(leader).Len(), 0.3, 0.6)
	s.run(14)
	between(t, "their distance", s.pos(leader).Dist(s.pos(straggler)), 0, 3)
	between(t, "the leader's speed once they are together", s.crowd.Vel(leader).Len(), 1.2, 1.5)
}
