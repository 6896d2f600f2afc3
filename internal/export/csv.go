package export

import (
	"fmt"
	"io"

	"github.com/throng-crowd/throng/internal/geom"
)

// text returns a position in the level's coordinates, with a separator between its numbers.
func (s source) text(p geom.Vec3, separator string) string {
	at := s.World(p)
	return fmt.Sprintf("%.3f%s%.3f%s%.3f", at[0], separator, at[1], separator, at[2])
}

func (s source) pointsCSV(w io.Writer) error {
	out := printer{Writer: w}
	out.printf("x,y,z\n")
	for _, p := range s.Points.Points {
		out.printf("%s\n", s.text(p.Pos, ","))
	}
	return out.err
}

func (s source) rejectedCSV(w io.Writer) error {
	out := printer{Writer: w}
	out.printf("x,y,z,why\n")
	for _, r := range s.Points.Rejected {
		out.printf("%s,%s\n", s.text(r.At, ","), r.Why)
	}
	return out.err
}

func (s source) probesCSV(w io.Writer) error {
	out := printer{Writer: w}
	out.printf("x,y,z")
	for i := range 9 {
		out.printf(",sh%[1]d_r,sh%[1]d_g,sh%[1]d_b", i)
	}
	for _, p := range s.Light.Probes {
		out.printf("\n%s", s.text(p.At, ","))
		for _, c := range p.SH {
			out.printf(",%g", c)
		}
	}
	out.printf("\n")
	return out.err
}
