package gateway

import (
	"crypto/sha256"
	"crypto/subtle"
)

// access is what a token opens.
type access uint8

const (
	noAccess    access = iota
	guestAccess        // to join and to look
	hostAccess         // to command the world as well
)

// access judges the token of a hello. The host token opens all that the other does, and without
// one on the server nobody is a host.
func (g *Gateway) access(token string) access {
	host, guest := sameSecret(token, g.options.HostToken), sameSecret(token, g.options.Token)
	switch {
	case host && g.options.HostToken != "":
		return hostAccess
	case guest || g.options.Token == "":
		return guestAccess
	}
	return noAccess
}

// sameSecret compares hashes, so that the time taken does not tell the secret's length either.
func sameSecret(given, wanted string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(wanted))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// whyNotHost is the reason to give a client that needs [hostAccess] and lacks it.
func (g *Gateway) whyNotHost() string {
	if g.options.HostToken == "" {
		return "this server takes no host; start it with --host-token"
	}
	return "the host token is missing or wrong; ask whoever runs the server for it"
}

// longestMessage is in bytes.
func (a access) longestMessage() int {
	if a == hostAccess {
		return maxHostMessage
	}
	return maxMessage
}
