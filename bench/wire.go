//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/http/httptest"
	"slices"
	"time"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
)

// wire stands a player in the bundled town for two minutes, with the range that shows 300 people.
// The truth comes from a twin of the server's simulation, which is given the same inputs.
func (b *bench) wire() {
	const inView, ticks = 300, 2400
	heading("The wire: one player in the bundled town")
	ctx := context.Background()
	w := must(world.Load("town", world.Options{Light: "off"}))
	level := must(bake.Open(ctx, w, bake.Options{}))
	twin := must(sim.New(w, level, sim.Options{}))
	defer twin.Close()
	truth := twin.Step(sim.Inputs{Joins: []uint32{1}})
	feet := truth.Players[0].Pos.Flat()
	var distances []float64
	for _, p := range truth.People {
		distances = append(distances, float64(p.Pos.Flat().Dist(feet)))
	}
	slices.Sort(distances)

	s := must(server.New(ctx, server.Options{World: "town", Light: "off", NoWatch: true, Logger: slog.New(slog.DiscardHandler)}))
	web := httptest.NewServer(s.Handler())
	defer web.Close()
	defer s.Close()
	time.AfterFunc(time.Second, s.Step) // by when the player waits to join in it
	conn := must(client.Dial(ctx, fmt.Sprint("ws://", web.Listener.Addr(), "/ws"), client.Options{Range: distances[inView]}))
	defer conn.Close()

	var poses []protocol.Pose
	var seen, walking, near, anywhere float64
	var applied uint32
	for tick := uint32(1); tick <= ticks; tick++ {
		var in sim.Inputs
		soon, cancel := context.WithTimeout(ctx, 10*time.Second)
		check(conn.Wait(soon, func(r *protocol.Replica) bool {
			if r.Tick() != tick {
				return false
			}
			for self, _, _ := r.Self(); applied < self.Seq; applied++ {
				in.Moves = append(in.Moves, sim.Move{Key: 1, Seq: applied + 1})
			}
			poses = r.Latest(poses[:0])
			return true
		}))
		if cancel(); tick > 1 {
			truth = twin.Step(in)
		}
		for _, pose := range poses {
			i, ok := slices.BinarySearchFunc(truth.People, pose.ID, func(p sim.Person, id uint32) int { return cmp.Compare(p.ID, id) })
			if !ok {
				check(errors.New("the twin has gone its own way"))
			}
			if p := &truth.People[i]; !p.IsPlayer {
				at := p.Pos.Add(p.Offset).World(level.Origin)
				off := math.Hypot(at.X-pose.Position.X, at.Z-pose.Position.Z)
				if seen, anywhere = seen+1, max(anywhere, off); p.Pos.Add(p.Offset).Flat().Dist(feet) <= 15 {
					near = max(near, off)
				}
				if p.Vel.Len() > 0.3 {
					walking++
				}
			}
		}
		conn.Move(protocol.Intent{})
		s.Step()
	}
	b.row("wire_in_view", "NPCs in view", seen/ticks)
	b.row("wire_walking", "  of whom walk", walking/ticks)
	b.row("wire_bytes", "all bytes received, a second for each who walks", float64(conn.Stats().Received)/(walking*sim.TickSeconds))
	b.row("wire_error_near_cm", "worst horizontal error within 15 m, cm", 100*near)
	b.row("wire_error_cm", "  anywhere", 100*anywhere)
}
