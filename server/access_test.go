package server

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// The rule is tested apart from the binding, so that no test ever listens beyond loopback.
func TestOnlyLoopbackNeedsNoTokenOrOpen(t *testing.T) {
	for address, loopback := range map[string]bool{
		"127.0.0.1:7777": true, "127.8.9.1:0": true, "[::1]:7777": true,
		":7777": false, "0.0.0.0:0": false, "[::]:0": false, "192.0.2.1:7777": false, "[2001:db8::1]:7777": false,
	} {
		for _, o := range []Options{{}, {HostToken: "master"}, {Token: "sesame"}, {Open: true}} {
			_, err := permitted(address, &o)
			if want := loopback || o.Token != "" || o.Open; want != (err == nil) || err != nil && !strings.Contains(err.Error(), "--open") {
				t.Errorf("%s with %+v gives %v", address, o, err)
			}
		}
	}
}

func TestAGamesOwnListenerIsHeldToTheSameRule(t *testing.T) {
	for _, o := range []Options{{}, {HostToken: "master"}, {Token: "sesame"}, {Open: true}} {
		y := newYard(t, o)
		y.Step()
		for address, loopback := range map[string]bool{"127.0.0.1": true, "::ffff:127.0.0.1": true, "192.0.2.1": false} {
			arrived := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP(address)})
			got := httptest.NewRecorder()
			y.Handler().ServeHTTP(got, httptest.NewRequestWithContext(arrived, "GET", "http://localhost/healthz", nil))
			if want := loopback || o.Token != "" || o.Open; want != (got.Code == http.StatusOK) {
				t.Errorf("%s with %+v gives %d", address, o, got.Code)
			}
		}
	}
}

func TestEveryPageChecksTheHost(t *testing.T) {
	y := newYard(t, Options{NoWatch: true, AllowHosts: []string{"Crowd.example", "*.games.example"}})
	y.Step()
	pages := []string{"/", "/ws", "/healthz", "/metrics", "/assets/" + y.latest.Load().description.Level.Hash}
	for host, known := range map[string]bool{
		"localhost:7777": true, "127.0.0.1": true, "[::1]:7777": true, "crowd.example.:443": true, "eu.games.example": true,
		"rebound.example:7777": false, "localhost.rebound.example": false, "notcrowd.example": false, "mygames.example": false,
	} {
		for _, page := range pages {
			if got := get(y.Handler(), "http://"+host+page, "Origin", "http://"+host); known == (got.Code == http.StatusForbidden) {
				t.Errorf("%s%s gives %d", host, page, got.Code)
			}
		}
	}
}

func TestAHostAlwaysNeedsTheHostToken(t *testing.T) {
	for _, o := range []Options{{}, {Open: true}, {Token: "sesame"}, {HostToken: "master"}, {Token: "sesame", HostToken: "master"}} {
		inMemory(t, o, func(t *testing.T, y *yard) {
			for _, token := range []string{"", "sesame", "master", "mistaken"} {
				isHost := token != "" && token == o.HostToken
				for role, admitted := range map[protocol.Role]bool{protocol.RoleHost: isHost, protocol.RolePlayer: isHost || o.Token == "" || token == o.Token} {
					_, err := y.dialFrail(client.Options{Role: role, Token: token})
					if admitted != (err == nil) || err != nil && !strings.Contains(err.Error(), "token") {
						t.Errorf("with %+v, a %s who gives %q gets %v", o, role, token, err)
					}
				}
			}
			time.Sleep(2 * time.Second)
			shown := y.logged.String() + get(y.Handler(), "/").Body.String() + get(y.Handler(), "/metrics").Body.String()
			for _, secret := range []string{"sesame", "master", "mistaken"} {
				if strings.Contains(shown, secret) {
					t.Errorf("%q is shown in:\n%s", secret, &y.logged)
				}
			}
		})
	}
}

// certify writes a new certificate for crowd.example and loopback, and returns a client that trusts only it.
func certify(t *testing.T, o Options) *http.Transport {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour),
		DNSNames: []string{"crowd.example"}, IPAddresses: []net.IP{{127, 0, 0, 1}},
	}
	signed, _ := x509.CreateCertificate(nil, template, template, public, private)
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	for name, block := range map[string]*pem.Block{o.TLSCert: {Type: "CERTIFICATE", Bytes: signed}, o.TLSKey: {Type: "PRIVATE KEY", Bytes: key}} {
		if err := errors.Join(os.WriteFile(name+".new", pem.EncodeToMemory(block), 0o600), os.Rename(name+".new", name)); err != nil {
			t.Fatal(err)
		}
	}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	return &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}
}

func TestTLSIsAPairOfFilesThatMayBeRenewed(t *testing.T) {
	folder := t.TempDir()
	o := Options{NoWatch: true, TLSCert: filepath.Join(folder, "cert.pem"), TLSKey: filepath.Join(folder, "key.pem")}
	trusting := certify(t, o)
	y := onLoopback(t, o)
	visit := func(scheme string) error {
		conn, err := client.Dial(t.Context(), scheme+y.address, client.Options{Transport: trusting})
		if err == nil {
			defer conn.Close()
			_, err = conn.Fetch(t.Context(), conn.World().Level)
		}
		return err
	}
	y.must(visit("wss://"))
	if visit("ws://") == nil {
		t.Error("it speaks without TLS too")
	}
	expect(t, get(y.Handler(), "https://crowd.example/metrics"), 200)

	trusting = certify(t, o)
	y.must(visit("wss://"))
	y.must(os.WriteFile(o.TLSKey, []byte("half written"), 0o600))
	y.must(visit("wss://"))
	if _, err := Listen("127.0.0.1:0", o); err == nil || !strings.Contains(err.Error(), "key.pem are not a certificate and its key") {
		t.Errorf("starting with a bad key gives %v", err)
	}
}

func TestADownloadMayBeSlowButMustKeepMoving(t *testing.T) {
	inMemory(t, Options{NoWatch: true}, func(t *testing.T, y *yard) {
		const size = 8 << 20 // more than the link holds
		y.SetPaused(true)
		asset := y.latest.Load().offer(make([]byte, size))
		for pause, whole := range map[time.Duration]bool{stuckWriter - time.Second: true, stuckWriter + time.Second: false} {
			response, err := (&http.Client{Transport: y.transport(memnet.Link{})}).Get("http://localhost/assets/" + asset.Hash)
			y.must(err)
			var got, n int64
			for err == nil {
				time.Sleep(pause)
				n, err = io.CopyN(io.Discard, response.Body, size/4)
				got += n
			}
			if response.Body.Close(); whole != (got == size) {
				t.Errorf("with pauses of %v there came %d bytes, and then: %v", pause, got, err)
			}
		}
	})
}

func TestCallersWhoSayNothingKeepNobodyOut(t *testing.T) {
	inMemory(t, Options{NoWatch: true}, func(t *testing.T, y *yard) {
		resident, began := y.join(memnet.Link{}), time.Now()
		var silent []net.Conn
		for range mostCallers + 1 {
			conn, err := y.transport(memnet.Link{}).DialContext(t.Context(), "", "")
			y.must(err)
			defer conn.Close()
			silent = append(silent, conn)
		}
		if io.ReadAll(silent[0]); time.Since(began) > time.Second {
			t.Errorf("the oldest was kept for %v", time.Since(began))
		}
		y.join(memnet.Link{})
		if io.ReadAll(silent[mostCallers]); time.Since(began) > headerTimeout || resident.Err() != nil {
			t.Errorf("the newest was kept for %v, and the resident has %v", time.Since(began), resident.Err())
		}
	})
}
