package gateway

import (
	"errors"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/throng-crowd/throng/protocol/client"
)

func TestOneAddressCannotTakeEveryPlace(t *testing.T) {
	for first, same := range map[string]string{"192.0.2.1:1": "[::ffff:192.0.2.1]:2", "[2001:db8::1]:1": "[2001:db8::2%eth0]:2"} {
		onWire(t, Options{MaxPerAddress: 1}, func(w wired) {
			dial := func(from, resume string) (*client.Conn, error) {
				conn, err := client.Dial(w.Context(), "memory/ws?from="+url.QueryEscape(from), client.Options{Transport: w.transport, Resume: resume})
				if err == nil {
					w.Cleanup(conn.Close)
				}
				time.Sleep(2 * time.Second) // for a socket that was closed to go
				return conn, err
			}
			conn, err := dial(first, "")
			if err != nil {
				w.Fatal(err)
			}
			if _, err := dial(same, ""); !errors.Is(err, client.ErrRefused) || !strings.Contains(err.Error(), "this address has as many clients as it may, 1") {
				w.Errorf("%s after %s gives %v", same, first, err)
			}
			if _, err := dial("[2001:db8:0:1::1]:1", ""); err != nil {
				w.Errorf("another address gives %v", err)
			}
			if conn, err = dial(same, conn.Welcome().Resume); err != nil || !conn.Welcome().Resumed {
				w.Fatalf("resuming beside the old socket gives %v", err)
			}
			conn.Close()
			time.Sleep(time.Second)
			if _, err := dial(same, ""); err != nil {
				w.Errorf("once the first has left, %v", err)
			}
		})
	}
}

func TestOneAddressCannotHoldEverySocket(t *testing.T) {
	s, from := newStage(t, Options{MaxPerAddress: 2}), sourceOf("192.0.2.1:1")
	for n := range 5 {
		if session, why := s.connect(from); (session != nil) != (n < 4) {
			t.Errorf("socket %d gives %+v", n+1, why)
		}
	}
}
