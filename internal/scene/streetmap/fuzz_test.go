package streetmap_test

import "testing"

func FuzzTags(f *testing.F) {
	f.Add("building=yes|height=22 m|min_height=3;4", "highway=primary|lanes=2|sidewalk=both", "entrance=main|ref=1;2")
	f.Add(`building=roof|building:levels=1,2`, `highway=footway|width=6'2"|tunnel=yes|layer=NaN`, "highway=bus_stop")
	f.Fuzz(func(t *testing.T, area, way, node string) {
		s := new(sketch).box(area, 0, 0, 20, 20).way(way, -30, 10, 10, 10, 40, 30)
		s.node(node, 0, 10)
		if level, err := s.read("", ""); err == nil && !(level.Bounds().Size().Y <= 2100) {
			t.Fatalf("it is %v m high", level.Bounds().Size().Y)
		}
	})
}
