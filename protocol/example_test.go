package protocol_test

import (
	"fmt"
	"log"

	"github.com/throng-crowd/throng/protocol"
)

// A client that has its own socket decodes each message, gives it to a replica, and draws from that.
func Example() {
	var (
		decoder protocol.Decoder
		replica protocol.Replica
	)
	for _, data := range received() {
		message, err := decoder.Decode(data)
		if err == nil {
			err = replica.Apply(message)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	for _, tick := range []float64{100, 110.5} {
		for _, p := range replica.Poses(tick, nil) {
			fmt.Printf("at tick %v, %s %d is at x = %.2f\n", tick, p.Config.Name, p.ID, p.Position.X)
		}
	}
	fmt.Printf("to send back: %x\n", new(protocol.Encoder).Append(nil, &protocol.Ack{N: replica.Deltas()}))
	// Output:
	// at tick 100, guard 7 is at x = 2.50
	// at tick 110.5, guard 7 is at x = 3.13
	// to send back: 82a46b696e64a361636ba16e01
}

// received stands for a server, which shows one person who walks along X at 1.2 m/s.
func received() [][]byte {
	var encoder protocol.Encoder
	return [][]byte{
		encoder.Append(nil, &protocol.Welcome{
			TickSeconds: 0.05, Units: protocol.Units{Position: 0.01, Velocity: 0.02, Heading: 0.05},
			World: protocol.World{Configs: []protocol.Config{{Name: "guard"}}, States: []string{"patrol/walk"}, Clips: []string{"move"}},
		}),
		encoder.Append(nil, &protocol.Delta{
			N: 1, Tick: 100,
			Entered: []protocol.Body{{ID: 7}}, States: []protocol.State{{ID: 7}}, Tracks: []protocol.Track{{ID: 7, X: 250, VX: 60}},
		}),
	}
}
