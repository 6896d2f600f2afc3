package main

import (
	"log/slog"
	"math"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/throng-crowd/throng/internal/browsertest"
	"github.com/throng-crowd/throng/server"
)

// seenFromAbove draws the first person alone, and returns the linear colour of the top of their head,
// and what three.js's own harmonics make of their light and clothes.
const seenFromAbove = `((THREE, {renderer, scene, camera, crowd, light}) => {
	const matrix = new THREE.Matrix4(), colour = new THREE.Color(), pixel = new Uint8Array(4), gl = renderer.getContext();
	crowd.getMatrixAt(0, matrix), crowd.getColorAt(0, colour), crowd.count = 1;
	camera.position.setFromMatrixPosition(matrix).y += 3;
	camera.rotation.set(-Math.PI / 2, 0, 0);
	renderer.render(scene, camera);
	gl.readPixels(innerWidth / 2, innerHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
	const sh = new THREE.SphericalHarmonics3().fromArray(light.slice(0, 36).filter((_, i) => i % 4 < 3));
	const irradiance = sh.getIrradianceAt(new THREE.Vector3(0, 1, 0), new THREE.Vector3());
	return [new THREE.Color(pixel[0] << 16 | pixel[1] << 8 | pixel[2]).toArray(), irradiance.toArray().map((v, i) => Math.min(1, v * colour.toArray()[i] / Math.PI))];
})(await import("three"), await import("/crowd.js"))`

func TestTheCrowdIsLitByTheProbes(t *testing.T) {
	if _, err := os.Stat("../../node_modules/@msgpack/msgpack"); err != nil {
		t.Skip("needs the npm packages: run npm ci, as make test does")
	}
	tab := browsertest.Open(t)
	t.Setenv("THRONG_CACHE", t.TempDir())
	crowd, err := server.New(t.Context(), server.Options{World: "../../web/testdata/yard", Light: "draft", NoWatch: true, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(site(crowd, "../../node_modules"))
	defer web.Close()
	defer crowd.Close()
	go crowd.Run(t.Context())

	tab.Do(chromedp.EmulateViewport(320, 240), chromedp.Navigate(web.URL))
	tab.Await("people and probes", `/^[1-9]\d+ people, [1-9]\d* probes/.test($("output").value)`)
	colours := browsertest.Eval[[2][3]float64](tab, seenFromAbove)
	for i, drawn := range colours[0] {
		if want := colours[1][i]; want < 0.01 || math.Abs(drawn-want) > 0.04 {
			t.Fatalf("a head is drawn as %.3f, and three.js's harmonics give %.3f", colours[0], colours[1])
		}
	}
}
