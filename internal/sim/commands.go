package sim

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/protocol"
)

// commands is what is kept for those who give them.
type commands struct {
	news     []Event // of this tick, for its frame
	searcher *navmesh.Searcher
	searched *navmesh.Mesh
}

var verbs = map[protocol.Verb]func(*Sim, *Command) protocol.Result{
	protocol.DoSpawn:   (*Sim).spawn,
	protocol.DoPin:     toNPC((*Sim).pinNPC),
	protocol.DoRelease: toNPC((*Sim).releaseNPC),
	protocol.DoRemove:  toNPC((*Sim).removeNPC),
	protocol.DoGoTo:    toNPC((*Sim).order),
	protocol.DoFollow:  toNPC((*Sim).order),
	protocol.DoFace:    toNPC((*Sim).order),
	protocol.DoStand:   toNPC((*Sim).order),
	protocol.DoPlay:    toNPC((*Sim).order),
	protocol.DoSay:     toNPC((*Sim).order),
	protocol.DoBehave:  toNPC((*Sim).behave),
	protocol.DoSet:     toNPC((*Sim).setVariable),
	protocol.DoSignal:  (*Sim).signal,
	protocol.DoFire:    (*Sim).fireNamed,
	protocol.DoClose:   (*Sim).door,
	protocol.DoOpen:    (*Sim).door,
}

// SetFunctions gives the world its game's own actions and conditions.
func (s *Sim) SetFunctions(f behavior.Functions) { s.minds.SetFunctions(f) }

// obey frees the NPCs of those who have left, and carries out the commands.
func (s *Sim) obey(in Inputs) {
	const alwaysTraced = 50_000 // slots; a larger crowd is traced once somebody asks
	s.out.Results, s.commands.news = s.out.Results[:0], s.commands.news[:0]
	if in.Traced || len(in.Questions) > 0 || !s.headless && s.pops.Slots() <= alwaysTraced {
		s.minds.Trace()
	}
	if len(in.Leaves) > 0 {
		s.release(func(p *Pin) bool { return slices.Contains(in.Leaves, p.By) })
	}
	for i := range in.Commands {
		c := &in.Commands[i]
		result := s.carryOut(c)
		result.N, result.Tick = c.N, s.tick
		s.out.Results = append(s.out.Results, result)
	}
}

func (s *Sim) carryOut(c *Command) protocol.Result {
	do, known := verbs[c.Do]
	switch {
	case !known:
		return refuse(protocol.RefusedUnsupported, "this server knows no command %.32q", c.Do)
	case !(c.Distance >= 0 && c.Distance <= 1e4):
		return refuse(protocol.RefusedInvalid, `"distance" is in metres, from 0 to 10000`)
	case !(c.Speed >= 0 && c.Speed <= 10):
		return refuse(protocol.RefusedInvalid, `"speed" is in m/s, from 0 to 10`)
	case !(c.Seconds >= 0 && c.Seconds <= 86400):
		return refuse(protocol.RefusedInvalid, `"seconds" is from 0 to 86400`)
	}
	return do(s, c)
}

// report adds to the tick's events those that only hosts hear.
func (s *Sim) report(in Inputs) {
	if len(s.out.Pins) > 0 {
		s.followOrders()
	}
	if steps := s.minds.Steps(); in.Traced {
		for _, step := range steps {
			s.out.Events = append(s.out.Events, Event{Kind: StateChanged, Who: step.ID, At: s.crowd.At(step.Slot).Pos, Text: step.To})
		}
	}
	s.out.Events = append(s.out.Events, s.commands.news...)
}

func refuse(why protocol.Refusal, format string, args ...any) protocol.Result {
	return protocol.Result{Refused: why, Text: fmt.Sprintf(format, args...)}
}

// refuseIf is the result of something that can fail in only one way.
func refuseIf(why protocol.Refusal, err error) protocol.Result {
	if err != nil {
		return refuse(why, "%v", err)
	}
	return protocol.Result{}
}

// floor finds the ground at a command's point, preferring what can be reached from a spot.
func (s *Sim) floor(key string, p *r3.Vec, from navmesh.Point) (navmesh.Point, protocol.Result) {
	if p == nil {
		return from, refuse(protocol.RefusedInvalid, "give %q, a point", key)
	}
	at, found := behavior.FloorNear(s.level.Mesh, from, geom.Local(*p, s.level.Origin))
	if !found {
		return at, refuse(protocol.RefusedNoFloor, "there is no walkable ground within 2 m of [%.2f, %.2f, %.2f]; Y is up, and the point is the feet", p.X, p.Y, p.Z)
	}
	return at, protocol.Result{}
}

// route finds the way between two points, round all that stands closed.
func (s *Sim) route(c *protocol.Command) protocol.Result {
	from, result := s.floor("at", c.At, s.level.Start)
	if result.Refused != "" {
		return result
	}
	to, result := s.floor("to", c.To, from)
	if result.Refused != "" {
		return result
	}
	if mesh := s.crowd.Mesh().For(from); mesh != s.commands.searched {
		s.commands.searcher, s.commands.searched = navmesh.NewSearcher(mesh), mesh
	}
	corners, length, found := s.commands.searcher.Route(from, to, nil)
	if !found {
		return refuse(protocol.RefusedUnreachable, "there is no way between the two points")
	}
	for _, corner := range corners {
		result.Path = append(result.Path, corner.Pos.World(s.level.Origin))
	}
	result.Length = float64(length)
	return result
}
