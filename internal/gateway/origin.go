package gateway

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Allows reports whether a request may be served, given the web page that it comes from.
//
// A request with no Origin is not from a page, and a program could claim any. A page must be listed,
// or be the server's own, reached by an address or as localhost: any other name could be a
// stranger's that was made to point here.
func (g *Gateway) Allows(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	listed := func(o string) bool { return o == "*" || strings.EqualFold(strings.TrimSuffix(o, "/"), origin) }
	if origin == "" || slices.ContainsFunc(g.options.Origins, listed) {
		return true
	}
	page, err := url.Parse(origin)
	if err != nil || !strings.EqualFold(page.Host, r.Host) {
		return false
	}
	_, err = netip.ParseAddr(page.Hostname())
	return err == nil || strings.EqualFold(page.Hostname(), "localhost")
}
