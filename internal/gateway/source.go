package gateway

import "net/netip"

// sourceOf returns the addresses that count as one with a connection's: itself in IPv4, and in IPv6
// its /64, all of which one machine may use. It is zero for what is no IP address.
func sourceOf(remote string) netip.Prefix {
	both, _ := netip.ParseAddrPort(remote)
	address := both.Addr().Unmap()
	source, _ := address.Prefix(min(address.BitLen(), 64))
	return source
}

// roomFor reports whether a source may have one more client, and one more socket. It may have twice as
// many sockets, since a player who resumes may find the old one still open. It needs the gateway's lock.
func (g *Gateway) roomFor(from netip.Prefix) (client, socket bool) {
	most := g.options.MaxPerAddress
	if most == 0 || !from.IsValid() {
		return true, true
	}
	clients, sockets := 0, 0
	for s := range g.sessions {
		if s.from != from {
			continue
		}
		sockets++
		if _, gone := s.out.closed(); s.welcomed && !gone {
			clients++
		}
	}
	return clients < most, sockets/2 < most
}
