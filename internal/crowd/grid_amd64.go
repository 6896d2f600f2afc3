//go:build !purego

package crowd

import "golang.org/x/sys/cpu"

func (g *grid) scan(b *block, c *catch) {
	if cpu.X86.HasAVX2 {
		scanWide(g, b, c)
	} else {
		g.scanEach(b, c)
	}
}

//go:noescape
func scanWide(of *grid, b *block, c *catch)

// setBits lists the bits that are set in each byte.
//
//lint:ignore U1000 the assembly reads it
var setBits = func() (table [256][8]uint8) {
	for b := range table {
		list := table[b][:0]
		for bit := range uint8(8) {
			if b>>bit&1 != 0 {
				list = append(list, bit)
			}
		}
	}
	return table
}()
