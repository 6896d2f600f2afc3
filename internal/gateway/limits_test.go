package gateway

import (
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

func TestWebSocketPongsCountAsMessagesAndAreNoHello(t *testing.T) {
	for reason, pongs := range map[string]int{"no hello came in time": 1, "too many messages": 2 * messageBurst} {
		onWire(t, Options{}, func(w wired) {
			socket, began := w.socket(), time.Now()
			time.Sleep(4 * time.Second)
			for range pongs {
				socket.WriteControl(websocket.PongMessage, nil, time.Now().Add(time.Second))
			}
			if _, text := ending(socket); !strings.Contains(text, reason) || time.Since(began) > 6*time.Second {
				w.Errorf("closed after %v with %q; want %q", time.Since(began), text, reason)
			}
		})
	}
}

func TestSocketsThatSayNoHelloTakeNoClientsPlace(t *testing.T) {
	onWire(t, Options{}, func(w wired) {
		for range w.limits.clients {
			w.socket()
		}
		for range w.limits.clients {
			if _, err := w.dial(client.Options{}); err != nil {
				w.Fatal(err)
			}
		}
		if code, reason := ending(w.socket()); code != protocol.CloseFull || !strings.Contains(reason, "too many are connecting") {
			w.Errorf("one more is closed with %d %q", code, reason)
		}
	})
}

func TestTheHostTokenWidensTheLimitsButDoesNotLiftThem(t *testing.T) {
	long := func(size int) []byte {
		data, _ := msgpack.Marshal(map[string]any{"kind": "prophecy", "of": make([]byte, size)})
		return data
	}
	for reason, messages := range map[string][]any{
		"only once":            append(repeated(2*messageBurst, &protocol.Ack{})[1:], long(maxHostMessage-100), &asPlayer),
		"262144 bytes at most": {long(maxHostMessage)},
		"too many messages":    repeated((hostShare+1)*messageBurst, &protocol.Ack{})[1:],
	} {
		onWire(t, Options{HostToken: "master"}, func(w wired) {
			hello := &protocol.Hello{Role: protocol.RoleSpectator, Token: "master"}
			if _, text := ending(w.socket(append([]any{hello}, messages...)...)); !strings.Contains(text, reason) {
				w.Errorf("closed with %q; want %q", text, reason)
			}
		})
	}
}
