package server

import (
	"encoding/json"
	"math"
	"net/http"
	"testing"
)

func TestTheInspectorIsServedUnderAPrefix(t *testing.T) {
	mounted := http.StripPrefix("/crowd", newYard(t, Options{NoWatch: true, Token: "sesame"}).Handler())
	expect(t, get(mounted, "/crowd/"), 200, `src="web/inspector/main.js"`)
	script := get(mounted, "/crowd/web/client/throng.js")
	if expect(t, script, 200, "connect"); script.Header().Get("Content-Type") != "text/javascript; charset=utf-8" {
		t.Errorf("a script has the header %v", script.Header())
	}
	expect(t, get(mounted, "/crowd/web/client/throng.js", "If-None-Match", script.Header().Get("ETag")), 304)
	for _, target := range []string{"/crowd/web/", "/crowd/web/client", "/crowd/web/web.go", "/crowd/web/..%2fgo.mod"} {
		expect(t, get(mounted, target), 404)
	}
}

func TestLayersNeedTheBakesHashAndFollowAReload(t *testing.T) {
	y := newYard(t, Options{NoWatch: true, Token: "sesame"})
	folder := func() string { return "/layers/" + y.latest.Load().description.Bake.Hash + "/" }
	wantsRim := func(metres float64) {
		t.Helper()
		var navmesh struct{ Polygons []layerPolygon }
		if err := json.Unmarshal(get(y.Handler(), folder()+"navmesh.json").Body.Bytes(), &navmesh); err != nil {
			t.Fatal(err)
		}
		rim := 0.0
		for _, p := range navmesh.Polygons {
			for _, edge := range p.Walls {
				if a, b := p.Corners[edge], p.Corners[(edge+1)%len(p.Corners)]; p.Reachable {
					rim += math.Hypot(a[0]-b[0], a[2]-b[2])
				}
			}
		}
		if rim > metres || rim < metres-8 { // it is inset from the floor's edge
			t.Errorf("the walls are %.1f m long, round a floor with a rim of %v m", rim, metres)
		}
	}
	resize := func(west, east int) {
		y.write("yard.obj", floor(west, east))
		if err := y.Reload(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	resize(-10, 10)
	wantsRim(120)
	expect(t, get(y.Handler(), folder()+"spawn-points.json"), 200, `"points"`, `"rejected"`)
	expect(t, get(y.Handler(), folder()+"probes.json"), 200, `"probes"`)
	expect(t, get(y.Handler(), "http://stranger.example"+folder()+"navmesh.json"), 403)
	before := folder()
	resize(-10, 30)
	wantsRim(160)
	for _, target := range []string{before + "navmesh.json", "/layers/0/navmesh.json", folder() + "world.json", folder()} {
		expect(t, get(y.Handler(), target), 404)
	}
}
