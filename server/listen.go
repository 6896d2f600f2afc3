package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"syscall"
	"time"
)

// Listen opens an address such as 127.0.0.1:7777; port 0 takes any that is free. An address that other
// machines can reach is refused unless the options have a Token, or are Open.
// With a certificate in the options, the listener speaks TLS.
// Calling it before [New] finds a busy port without waiting for a bake.
func Listen(address string, o Options) (net.Listener, error) {
	resolved, err := permitted(address, &o)
	if err != nil {
		return nil, err
	}
	secure, err := openCertificate(&o)
	if err != nil {
		return nil, err
	}
	listener, err := bind(address, resolved)
	if err != nil || secure == nil {
		return listener, err
	}
	return tls.NewListener(listener, secure.config()), nil
}

// permitted resolves an address, if the options allow listening on it.
func permitted(address string, o *Options) (*net.TCPAddr, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil || address == "" {
		return nil, fmt.Errorf("%q is not an address to listen on; write this machine's address and a port, as in 127.0.0.1:7777", address)
	}
	if !o.permits(resolved) {
		return nil, fmt.Errorf("other machines can reach %s; set a token for clients to give (--token), or let anyone in (--open)", address)
	}
	return resolved, nil
}

func (o *Options) permits(address *net.TCPAddr) bool {
	return address.IP.IsLoopback() || o.Token != "" || o.Open
}

// checkAddress holds a game's own listener to the rule of [Listen].
func (o *Options) checkAddress(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok && !o.permits(local) {
			http.Error(w, "this server answers only on loopback; give its Options a Token, or set Open to let anyone in", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// On Windows these stand in for the errors of package syscall, which match nothing there.
const (
	winsockInUse        = syscall.Errno(10048)
	winsockNotAvailable = syscall.Errno(10049)
)

func bind(address string, resolved *net.TCPAddr) (net.Listener, error) {
	listener, err := net.ListenTCP("tcp", resolved)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, winsockInUse):
		return nil, fmt.Errorf("%s is in use, perhaps by another server; stop that, or listen on another port", address)
	case errors.Is(err, syscall.EADDRNOTAVAIL), errors.Is(err, winsockNotAvailable):
		return nil, fmt.Errorf("%s is not an address of this machine; listen on one that is, or on 0.0.0.0 for all", address)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s; choose a port above 1023", address)
	}
	return nil, err
}

const (
	headerTimeout = 10 * time.Second
	idleTimeout   = time.Minute
	lastRequests  = time.Second // that downloads get to finish in at the end
)

// Serve runs the world and serves [Server.Handler] on the listener. When the context ends or the server
// is closed, it closes both the listener and the server, and returns what [Server.Close] did.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s.handler, ReadTimeout: headerTimeout, WriteTimeout: stuckWriter, IdleTimeout: idleTimeout, MaxHeaderBytes: mostHeader,
		ConnState: (&callers{most: mostCallers, open: map[net.Conn]uint64{}}).track,
		ErrorLog:  slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	served := make(chan error, 1)
	go func() {
		defer cancel()
		served <- web.Serve(listener)
	}()
	err := cmp.Or(s.Run(ctx), s.Close())

	patience, giveUp := context.WithTimeout(context.Background(), lastRequests)
	defer giveUp()
	web.Shutdown(patience)
	web.Close()
	if failure := <-served; !errors.Is(failure, http.ErrServerClosed) {
		return fmt.Errorf("cannot accept connections: %w", failure)
	}
	return err
}
