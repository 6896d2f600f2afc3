// Embed is a game that has Throng inside it. It steps the crowd from its own loop, moves its own
// player, gives the world an action and a condition, and spawns and commands an NPC.
//
//	go run ./examples/embed
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/server"
)

func main() {
	world := "examples/embed/world"
	if len(os.Args) > 1 {
		world = os.Args[1]
	}
	if err := play(context.Background(), world); err != nil {
		log.Fatal(err)
	}
}

// game is all that Throng knows nothing of. Its functions run inside Step, so they need no lock.
type game struct {
	player r3.Vec
	coin   *r3.Vec // where it lies, if it does
	urchin uint32
}

func (g *game) coinDropped(server.NPC) bool { return g.coin != nil }

func (g *game) collect(npc server.NPC) server.Outcome {
	if g.coin == nil {
		return server.Failed
	}
	outcome := npc.WalkTo(*g.coin, npc.Number("reach"))
	if outcome == server.Done {
		g.coin = nil
		fmt.Printf("the %s has the coin\n", npc.Config())
	}
	return outcome
}

func play(ctx context.Context, world string) error {
	g := &game{player: r3.Vec{X: 4, Z: -3}}
	crowd, err := server.New(ctx, server.Options{
		World:      world,
		Actions:    map[string]server.Action{"collect": g.collect},
		Conditions: map[string]server.Condition{"coin_dropped": g.coinDropped},
		Logger:     slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		return err
	}
	defer crowd.Close()
	host, err := crowd.Host(server.HostOptions{})
	if err != nil {
		return err
	}
	host.Send(protocol.Command{Do: protocol.DoSpawn, Name: "urchin", At: &r3.Vec{X: 30, Z: -20}})

	// A real game would draw, and wait for server.TickSeconds to pass, between steps.
	for tick := range 2000 {
		if tick < 100 {
			g.player.X += 1.5 * server.TickSeconds
		} else if tick == 100 {
			g.coin = new(r3.Add(g.player, r3.Vec{X: 2}))
			fmt.Println("the player drops a coin")
		}
		if err := host.Place(protocol.PlayerPose{Key: 1, At: g.player}); err != nil {
			return err
		}
		crowd.Step()
		if over, err := g.react(host); over || err != nil {
			return err
		}
	}
	return errors.New("the urchin never got away")
}

// react takes what the last tick brought.
func (g *game) react(host *server.Host) (over bool, err error) {
	for _, result := range host.Results() {
		if err := result.Err(); err != nil {
			return true, err
		}
		if result.ID != 0 {
			g.urchin = result.ID
		}
	}
	for _, e := range host.Events() {
		switch {
		case e.Who != g.urchin:
		case e.Kind == protocol.EventSaid:
			fmt.Printf("the urchin says %q\n", e.Text)
			host.Send(protocol.Command{Do: protocol.DoGoTo, ID: g.urchin, At: &r3.Vec{X: 2, Z: -22}, Speed: 3})
		case e.Kind == protocol.EventOrderEnded:
			fmt.Println("the order to run off is", e.Text)
			host.View(func(r *protocol.Replica) { fmt.Println("there is a crowd to draw:", len(r.Latest(nil)) > 20) })
			return true, nil
		}
	}
	return false, nil
}
