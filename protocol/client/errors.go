package client

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"unicode"

	"github.com/gorilla/websocket"
	"github.com/throng-crowd/throng/protocol"
)

// errorf returns one line, whatever the server put into its words.
func (c *Conn) errorf(cause error, format string, args ...any) error {
	words := strings.FieldsFunc(fmt.Sprintf(format, args...), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return fmt.Errorf("%s: %w: %s", c.url, cause, strings.Join(words, " "))
}

// winsockRefused stands in on Windows for [syscall.ECONNREFUSED], which matches nothing there.
const winsockRefused = syscall.Errno(10061)

func (c *Conn) dialError(response *http.Response, err error) error {
	var (
		name        *net.DNSError
		plain       tls.RecordHeaderError
		certificate *tls.CertificateVerificationError
		network     net.Error
	)
	switch {
	case response != nil:
		return c.statusError(response)
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, winsockRefused):
		return c.errorf(ErrNoServer, "nothing listens there; start one with `throng serve`, or check the port")
	case errors.As(err, &name):
		return c.errorf(ErrNoServer, "cannot find the host %q; check its name", name.Name)
	case errors.As(err, &plain):
		return c.errorf(ErrProtocol, "it does not use TLS; write ws:// for wss://")
	case errors.As(err, &certificate):
		return c.errorf(ErrRefused, "its certificate is not trusted: %v", certificate.Err)
	case errors.As(err, &network), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return c.errorf(ErrNoServer, "%s", networkWords(err))
	}
	return c.errorf(ErrProtocol, "it is not a web server (%.100v); check the port", err)
}

func (c *Conn) statusError(response *http.Response) error {
	words := response.Status
	if body, _ := io.ReadAll(io.LimitReader(response.Body, 200)); len(body) > 0 && strings.HasPrefix(response.Header.Get("Content-Type"), "text/plain") {
		words += ": " + strings.TrimSpace(string(body))
	}
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests:
		return c.errorf(ErrRefused, "%s", words)
	case http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return c.errorf(ErrNoServer, "%s", words)
	}
	return c.errorf(ErrProtocol, "there is no %s socket there (%s); check the port and the path, which is usually /ws", protocol.Subprotocol, words)
}

// readError explains a failed read; the cause is the given one unless the server names another.
func (c *Conn) readError(err, cause error) error {
	var closed *websocket.CloseError
	if !errors.As(err, &closed) || closed.Code == websocket.CloseAbnormalClosure {
		return c.errorf(cause, "%s", networkWords(err))
	}
	switch closed.Code {
	case protocol.CloseToken, protocol.CloseRole, protocol.CloseFull, protocol.CloseResumed:
		cause = ErrRefused
	case protocol.CloseBadMessage, websocket.CloseProtocolError:
		cause = ErrProtocol
	}
	if closed.Text == "" {
		return c.errorf(cause, "the server closed it with code %d", closed.Code)
	}
	return c.errorf(cause, "%s", closed.Text)
}

func networkWords(err error) string {
	var network net.Error
	var operation *net.OpError
	switch {
	case errors.Is(err, net.ErrClosed), errors.As(err, &network) && network.Timeout():
		return "it did not answer in time"
	case errors.As(err, &operation):
		return operation.Err.Error()
	case errors.Is(err, websocket.ErrReadLimit):
		return "it sent a message that is too long"
	}
	return "it hung up"
}
