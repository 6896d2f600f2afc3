package gateway

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// AnswersTo reports whether a request's Host is an address, localhost or a listed name. Any other
// name could be a stranger's that was made to point here, so that their page counts as our own.
func (g *Gateway) AnswersTo(host string) bool {
	name := strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" {
		return true
	}
	return slices.ContainsFunc(g.options.Hosts, func(listed string) bool {
		listed = strings.TrimSuffix(strings.ToLower(listed), ".")
		domain, wild := strings.CutPrefix(listed, "*")
		return listed == name || wild && strings.HasSuffix(name, domain)
	})
}

// Allows reports whether a request may be served, given the web page that it comes from.
//
// A request with no Origin is not from a page, and a program could claim any. A page must be listed,
// or be the server's own, reached by a name that it [Gateway.AnswersTo].
func (g *Gateway) Allows(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	listed := func(o string) bool { return o == "*" || strings.EqualFold(strings.TrimSuffix(o, "/"), origin) }
	if origin == "" || slices.ContainsFunc(g.options.Origins, listed) {
		return true
	}
	page, err := url.Parse(origin)
	return err == nil && strings.EqualFold(page.Host, r.Host) && g.AnswersTo(r.Host)
}
