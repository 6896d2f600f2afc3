package client_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
)

// A player joins, takes a step, and sees the crowd.
func Example() {
	ctx := context.Background()
	address, stop := serve("evacuation-room") // or what throng serve prints
	defer stop()

	conn, err := client.Dial(ctx, address, client.Options{Name: "Ada"})
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()
	seq, _ := conn.Move(protocol.Intent{Forward: 127}) // once a tick
	err = conn.Wait(ctx, func(r *protocol.Replica) bool {
		self, _, _ := r.Self()
		return self.Seq == seq
	})
	if err != nil {
		log.Fatal(err)
	}
	conn.View(func(r *protocol.Replica) {
		_, feet, _ := r.Self()
		fmt.Printf("walked %.2f m, among %d others\n", feet.Z-r.World().Start.Z, r.Len()-1)
	})
	// Output: walked 0.08 m, among 150 others
}

func serve(world string) (address string, stop func() error) {
	options := server.Options{World: world, Light: "off", Logger: slog.New(slog.DiscardHandler)}
	crowd, err := server.New(context.Background(), options)
	if err != nil {
		log.Fatal(err)
	}
	listener, err := server.Listen("127.0.0.1:0", options)
	if err != nil {
		log.Fatal(err)
	}
	go crowd.Serve(context.Background(), listener)
	return listener.Addr().String(), crowd.Close
}
