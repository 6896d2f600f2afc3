package server

import (
	"fmt"
	"slices"
	"sync"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/encoding/wkt"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
)

// The limits of the areas that hosts close.
const (
	maxObstacles = 256 // standing, and as many waiting
	maxCorners   = 1024
)

// obstacles is the areas that hosts close by their shapes. The navmesh must be cut along each, so each
// is a reload: made off the tick, one after another.
type obstacles struct {
	mu       sync.Mutex
	standing map[string]world.Obstacle // never changed, only replaced
	waiting  []obstacleJob             // the first is under way
	working  sync.WaitGroup
}

type obstacleJob struct {
	name     string
	obstacle *world.Obstacle // nil lifts it
	reply    func(protocol.Result)
}

// obstruct takes a command if it places an obstacle, or lifts one.
func (s *Server) obstruct(c *protocol.Command, reply func(protocol.Result)) (taken bool) {
	o, job := &s.obstacles, obstacleJob{name: c.Name, reply: reply}
	var err error
	if c.Do == protocol.DoClose && len(c.Area) > 0 {
		job.obstacle, err = obstacleOf(c)
	} else if c.Do != protocol.DoOpen {
		return false
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	_, stands := o.standing[c.Name]
	ours := stands || slices.ContainsFunc(o.waiting, func(j obstacleJob) bool { return j.name == c.Name })
	switch {
	case c.Do == protocol.DoOpen && !ours:
		return false
	case err != nil:
		reply(protocol.Result{Refused: protocol.RefusedInvalid, Text: err.Error()})
	case !ours && slices.ContainsFunc(s.latest.Load().description.Places, func(p protocol.Place) bool { return p.Name == c.Name }):
		reply(protocol.Result{Refused: protocol.RefusedInvalid, Text: fmt.Sprintf("a place is called %q; give the area another name", c.Name)})
	case len(o.waiting) >= maxObstacles || !ours && len(o.standing)+len(o.waiting) >= maxObstacles || s.life.Err() != nil:
		reply(protocol.Result{Refused: protocol.RefusedBusy, Text: fmt.Sprintf("%d areas are closed or waiting to be, which is the most; open some", maxObstacles)})
	default:
		if o.waiting = append(o.waiting, job); len(o.waiting) == 1 {
			o.working.Go(func() { s.workOffObstacles(job) })
		}
	}
	return true
}

func obstacleOf(c *protocol.Command) (*world.Obstacle, error) {
	var area orb.Polygon
	corners := 0
	for _, ring := range c.Area {
		if len(ring) < 3 {
			return nil, fmt.Errorf(`a ring of "area" has %d corners; give 3 or more`, len(ring))
		}
		if corners += len(ring); ring[0] != ring[len(ring)-1] {
			ring = append(slices.Clip(ring), ring[0])
		}
		area = append(area, ring)
	}
	switch {
	case c.Name == "":
		return nil, fmt.Errorf(`give "name", by which to open the area again`)
	case corners > maxCorners:
		return nil, fmt.Errorf(`"area" has %d corners, and may have %d; simplify it`, corners, maxCorners)
	}
	text := wkt.MarshalString(area)
	_, err := config.ParseArea(text)
	return &world.Obstacle{Area: text, Heights: c.Heights, Known: !c.Hidden}, err
}

func (s *Server) workOffObstacles(job obstacleJob) {
	for o, more := &s.obstacles, true; more; {
		standing, err := s.reloadWith(job)
		// A tick that is under way has missed the reload, and must not take what is sent on seeing the result.
		s.stepping.Lock()
		result := protocol.Result{}
		s.stepping.Unlock()
		if err != nil {
			result = protocol.Result{Refused: protocol.RefusedInvalid, Text: world.Problems(err)[0].Message}
		}
		o.mu.Lock()
		job.reply(result)
		o.standing, o.waiting = standing, slices.Delete(o.waiting, 0, 1)
		if more = len(o.waiting) > 0; more {
			job = o.waiting[0]
		}
		o.mu.Unlock()
	}
}

// reloadWith returns the obstacles that stand afterwards, whether or not it fails.
func (s *Server) reloadWith(job obstacleJob) (map[string]world.Obstacle, error) {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	err := s.recut(job.name, job.obstacle)
	return s.worldOptions.Obstacles, err
}

// wait returns when no obstacle is being made. It is for a server that is closing, and so takes no more.
func (o *obstacles) wait() {
	o.mu.Lock()
	o.standing = nil
	o.mu.Unlock()
	o.working.Wait()
}
