package server

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/throng-crowd/throng/internal/files"
)

// certificate is a pair of PEM files. They are read again when they change, so a renewal needs no restart.
type certificate struct {
	chainFile, keyFile string
	log                *slog.Logger

	mu   sync.Mutex
	seen stamps
	last *tls.Certificate // good one
}

// openCertificate returns nil if the options name none.
func openCertificate(o *Options) (*certificate, error) {
	switch {
	case o.TLSCert == "" && o.TLSKey == "":
		return nil, nil
	case o.TLSCert == "" || o.TLSKey == "":
		return nil, errors.New("TLS needs both a certificate (--tls-cert) and its key (--tls-key)")
	}
	c := &certificate{chainFile: o.TLSCert, keyFile: o.TLSKey, log: cmp.Or(o.Logger, slog.Default())}
	return c, c.read()
}

func (c *certificate) read() error {
	chainRef, keyRef := files.Disk(c.chainFile), files.Disk(c.keyFile)
	c.seen = stamps{}
	c.seen.note(chainRef, keyRef)
	chain, chainErr := chainRef.Read()
	key, keyErr := keyRef.Read()
	if err := cmp.Or(chainErr, keyErr); err != nil {
		return err
	}
	pair, err := tls.X509KeyPair(files.Text(chain), files.Text(key))
	if err != nil {
		return fmt.Errorf("%s and %s are not a certificate and its key, both in PEM: %w", c.chainFile, c.keyFile, err)
	}
	c.last = &pair
	return nil
}

func (c *certificate) current(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.seen.again().equal(c.seen) {
		if err := c.read(); err != nil {
			c.log.Warn("the certificate's files have changed, but the last good one is kept", "why", err)
		}
	}
	return c.last, nil
}

// names returns the host names that the certificate is for.
func (c *certificate) names() []string {
	if c == nil || c.last.Leaf == nil {
		return nil
	}
	return c.last.Leaf.DNSNames
}

// config offers only HTTP/1.1, over which WebSockets start.
func (c *certificate) config() *tls.Config {
	return &tls.Config{GetCertificate: c.current, NextProtos: []string{"http/1.1"}}
}
