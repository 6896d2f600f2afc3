//go:build !amd64 || purego

package crowd

func (g *grid) scan(b *block, c *catch) { g.scanEach(b, c) }
