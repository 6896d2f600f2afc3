package server_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"github.com/throng-crowd/throng/server"
)

// A game mounts the crowd in its own HTTP server, and a client keeps a replica of it.
func Example() {
	ctx := context.Background()
	crowd, err := server.New(ctx, server.Options{World: "town", Light: "off", Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	defer crowd.Close()
	go crowd.Run(ctx)

	mux := http.NewServeMux()
	mux.Handle("/crowd/", http.StripPrefix("/crowd", crowd.Handler()))
	web := httptest.NewServer(mux)
	defer web.Close()

	conn, err := client.Dial(ctx, web.URL+"/crowd/ws", client.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()
	seq, _ := conn.Move(protocol.Intent{Forward: 127})
	err = conn.Wait(ctx, func(r *protocol.Replica) bool {
		self, _, _ := r.Self()
		return self.Seq == seq && r.Len() > 100
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("walking among a crowd in the", conn.World().Name)
	// Output: walking among a crowd in the town
}

// A game with its own loop reports its player, commands an NPC, and reads what each tick brought.
func ExampleServer_Host() {
	crowd, err := server.New(context.Background(), server.Options{World: "evacuation-room", Light: "off", Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	defer crowd.Close()
	host, err := crowd.Host(server.HostOptions{})
	if err != nil {
		log.Fatal(err)
	}
	host.Place(protocol.PlayerPose{Key: 1, At: r3.Vec{X: 15, Z: 4}})
	host.Send(protocol.Command{Do: protocol.DoSpawn, Name: "senior", At: &r3.Vec{X: 17, Z: 4}})
	crowd.Step()

	host.Send(protocol.Command{Do: protocol.DoSay, ID: host.Results()[0].ID, Text: "This way out!"})
	crowd.Step()
	for _, event := range host.Events() {
		if event.Kind == protocol.EventSaid {
			fmt.Printf("%q at x = %.0f\n", event.Text, event.At.X)
		}
	}
	// Output: "This way out!" at x = 17
}
