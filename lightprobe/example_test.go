package lightprobe_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/lightprobe"
)

// lawn is endless green ground at y = 0.
type lawn struct{}

func (lawn) Cast(from, dir r3.Vec) (lightprobe.Hit, bool) {
	return lightprobe.Hit{Distance: -from.Y / dir.Y, Normal: r3.Vec{Y: 1}}, dir.Y < 0
}
func (lawn) Blocked(from, to r3.Vec) bool { return from.Y*to.Y < 0 }
func (lawn) Inside(p r3.Vec) bool         { return p.Y < 0 }
func (lawn) Surface(lightprobe.Hit) lightprobe.Surface {
	return lightprobe.Surface{Albedo: lightprobe.RGB{R: 0.1, G: 0.45, B: 0.1}}
}

func Example() {
	white := lightprobe.RGB{R: 1, G: 1, B: 1}
	scene := lightprobe.Scene{Geometry: lawn{}, Sky: lightprobe.Sky{Zenith: white, Horizon: white}}
	at := lightprobe.Place(lawn{}, []r3.Vec{{}, {X: 2}}, lightprobe.Columns{Heights: []float64{0.5, 1.7}})
	set, err := lightprobe.Bake(context.Background(), scene, at, lightprobe.Options{Bounces: 2, Noise: 0.005, Rays: 8192})
	if err != nil {
		log.Fatal(err)
	}
	light := set.Sample(r3.Vec{X: 1, Y: 1.2})
	fmt.Printf("on the head: %.1f\n", light.Irradiance(r3.Vec{Y: 1}))
	fmt.Printf("under the chin: %.1f\n", light.Irradiance(r3.Vec{Y: -1}))
	// Output:
	// on the head: {3.1 3.1 3.1}
	// under the chin: {0.3 1.4 0.3}
}
