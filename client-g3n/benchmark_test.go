package main

import (
	"fmt"
	"testing"
)

// BenchmarkTown draws a crowd that is all in view, on llvmpipe at 1280×720 with no MSAA. The server runs in the same process.
func BenchmarkTown(b *testing.B) {
	for _, people := range []int{300, 3000} {
		b.Run(fmt.Sprint(people), func(b *testing.B) {
			d := newDesktop(b)
			p := d.client("testdata/benchmark.json", "--variant", fmt.Sprint(people), "--walk", "wait 10", "--benchmark", "--json",
				"--spectate", "--camera", "0,2.6,50", "--look-at", "0,1,0", "--msaa", "off")
			p.Dir = ""
			r := d.report(p, p.Run())
			if r.FewestPeople < people || r.MostCalls >= 100 {
				b.Errorf("want at least %d people in under 100 draw calls, got:\n%s", people, &r)
			}
			b.ReportMetric(1e9/r.FPS, "ns/op")
			b.ReportMetric(r.FPS, "fps")
			b.ReportMetric(r.OneByOne.FPS, "fps-one-by-one")
			b.ReportMetric(r.Speedup, "speedup")
			b.ReportMetric(float64(r.MostCalls), "calls")
			b.ReportMetric(float64(r.Triangles), "triangles")
		})
	}
}
