package server

import (
	"fmt"
	"io"
	"maps"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"gonum.org/v1/gonum/spatial/r3"
)

func TestAServedTickAllocatesNothingOnceWarm(t *testing.T) {
	y := newYard(t, Options{NoWatch: true, Record: filepath.Join(t.TempDir(), "run.rec")})
	web := httptest.NewServer(y.Handler())
	defer web.Close()
	socket, _, err := (&websocket.Dialer{Subprotocols: []string{protocol.Subprotocol}}).Dial("ws"+strings.TrimPrefix(web.URL, "http")+"/ws", nil)
	y.must(err)
	defer socket.Close()
	go io.Copy(io.Discard, socket.NetConn())
	say := func(m protocol.Message) {
		y.must(socket.WriteMessage(websocket.BinaryMessage, new(protocol.Encoder).Append(nil, m)))
	}
	say(&protocol.Hello{Role: protocol.RolePlayer})

	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	seq := uint32(0)
	walk := func(ticks int) {
		for range ticks {
			seq++
			heard := y.gateway.Stats()
			say(&protocol.Intent{Seq: seq, Forward: 127, Yaw: uint16(400 * seq), Ack: uint32(heard.Deltas)})
			for y.gateway.Stats().Received == heard.Received {
				time.Sleep(10 * time.Microsecond)
			}
			for y.Step(); y.gateway.Stats().Sent == heard.Sent; {
				time.Sleep(10 * time.Microsecond)
			}
		}
	}
	for y.gateway.Stats().Players == 0 {
		time.Sleep(time.Millisecond)
	}
	walk(1500)
	warm, deltas := allocationsInStep(), y.gateway.Stats().Deltas
	walk(300)
	if now := allocationsInStep(); !maps.Equal(now, warm) || len(warm) == 0 {
		maps.DeleteFunc(now, func(site string, n int64) bool { return warm[site] == n })
		t.Errorf("these allocated: %v", now)
	}
	if sent := y.gateway.Stats().Deltas - deltas; sent != 300 || y.gauges.live.Load() < 30 {
		t.Errorf("%d deltas were sent of %d NPCs", sent, y.gauges.live.Load())
	}
}

// allocationsInStep counts by the line of ours that allocated. The profile tells the tick's
// allocations from those of the goroutines that read and write the socket meanwhile.
func allocationsInStep() map[string]int64 {
	runtime.GC()
	runtime.GC()
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, n+1000)
	n, _ = runtime.MemProfile(records, true)
	counts := map[string]int64{}
	for _, record := range records[:n] {
		site, frames := "", runtime.CallersFrames(record.Stack())
		for frame, more := frames.Next(); more && frame.Function != "runtime.acquireSudog"; frame, more = frames.Next() {
			if site == "" && strings.Contains(frame.Function, "throng") {
				site = fmt.Sprintf("%s:%d", frame.File, frame.Line)
			}
			if strings.HasSuffix(frame.Function, "(*Server).step") {
				counts[site] += record.AllocObjects
			}
		}
	}
	return counts
}

func TestACameraMayBeAnywhere(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn, err := client.Dial(t.Context(), y.address, client.Options{Role: protocol.RoleSpectator, Range: 1e6, Transport: y.transport(memnet.Link{})})
		y.must(err)
		defer conn.Close()
		for _, far := range []r3.Vec{{X: 1e9, Y: 1e9, Z: -1e9}, {X: -4096}} {
			conn.Look(protocol.Camera{Eye: r3.Vec{Y: 10}, Heading: 1e30, Pitch: -1.5, FOV: 6.28})
			y.await(conn, "a crowd", func(r *protocol.Replica) bool { return r.Len() > 30 })
			conn.Look(protocol.Camera{Eye: far})
			y.await(conn, "nobody", func(r *protocol.Replica) bool { return r.Len() == 0 && r.Status().Live == 0 })
		}
	})
}
