// Client joins a running server as a player, walks for two seconds, and asks about the nearest NPC.
//
//	throng serve &
//	go run ./examples/client [ws://127.0.0.1:7777/ws]
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

func main() {
	address := "127.0.0.1:7777"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	if err := visit(context.Background(), address, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func visit(ctx context.Context, address string, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	conn, err := client.Dial(ctx, address, client.Options{Name: "example", Token: os.Getenv("THRONG_TOKEN")})
	if err != nil {
		return err
	}
	defer conn.Close()

	// One intent a tick. A game would also draw conn.Poses each frame.
	ticks := time.NewTicker(time.Duration(conn.Welcome().TickSeconds * float64(time.Second)))
	defer ticks.Stop()
	var last uint32
	for range 40 {
		<-ticks.C
		last, _ = conn.Move(protocol.Intent{Forward: 127})
	}
	var (
		feet   r3.Vec
		people []protocol.Pose
	)
	err = conn.Wait(ctx, func(r *protocol.Replica) bool {
		self, at, ok := r.Self()
		feet, people = at, r.Latest(people[:0])
		return ok && self.Seq == last
	})
	if err != nil {
		return err
	}
	world := conn.World()
	fmt.Fprintf(out, "walked %.1f m in %s, among %d others\n", r3.Norm(r3.Sub(feet, world.Start)), world.Name, len(people)-1)

	id, distance := nearestNPC(people, feet)
	if id == 0 {
		return errors.New("no NPC is in view")
	}
	answer, err := conn.Inspect(ctx, id)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "the nearest is %.1f m away: %s, in %s\n", distance, answer.Config, answer.State)
	return nil
}

func nearestNPC(people []protocol.Pose, to r3.Vec) (id uint32, distance float64) {
	distance = math.Inf(1)
	for _, p := range people {
		if d := r3.Norm(r3.Sub(p.Position, to)); !p.Player && d < distance {
			id, distance = p.ID, d
		}
	}
	return id, distance
}
