package server

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// FuzzHost gives a running world whatever the wire lets a host say.
func FuzzHost(f *testing.F) {
	at := &r3.Vec{X: 3}
	for _, verb := range []protocol.Verb{protocol.DoSpawn, protocol.DoGoTo, protocol.DoFollow, protocol.DoSay, protocol.DoSet, protocol.DoSignal, protocol.DoRoute} {
		f.Add(encoded(&protocol.Command{N: 1, Do: verb, ID: 2, Other: 1, Name: "walker", Text: "hello", At: at, To: at, Distance: 2, Speed: 1.5, Seconds: 0.1}))
	}
	f.Add(encoded(&protocol.Players{Poses: []protocol.PlayerPose{{Key: 1, At: *at, Eye: at, Pitch: 1}}, Gone: []uint32{2}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, _ := new(protocol.Decoder).Decode(data)
		command, isCommand := m.(*protocol.Command)
		players, isPlayers := m.(*protocol.Players)
		if !isCommand && !isPlayers {
			return
		}
		y := newYard(t, Options{NoWatch: true, Workers: 1})
		y.witness = func(f *sim.Frame) {
			for _, p := range f.People {
				if r3.Norm(p.Pos.Sub(p.Pos).Add(p.Vel.Sub(p.Vel)).World(r3.Vec{})) != 0 {
					t.Fatalf("after %+v somebody is %+v", m, p)
				}
			}
		}
		host, err := y.Host(HostOptions{})
		y.must(err)
		y.must(host.Place(protocol.PlayerPose{Key: 1}))
		if y.Step(); isCommand {
			host.Send(*command)
		} else {
			host.Place(players.Poses...)
		}
		for range 12 {
			y.Step()
		}
	})
}
