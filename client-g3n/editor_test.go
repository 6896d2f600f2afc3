package main

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
)

// The test is 1280 × 720, with the camera over the middle of the yard, so these are where a designer would click.
const (
	spacingField = "mousemove 1180 115"
	levelMiddle  = "mousemove 640 360"
)

var (
	betweenPanels = image.Rect(270, 0, 930, 580) // shows only the level
	firstTab      = image.Rect(960, 50, 1055, 76)
)

func isKeptPoint(r, g, b int) bool { return r == 0x00 && g == 0x7a && b == 0x55 }
func isExcluded(r, g, b int) bool  { return r == 0x22 && g == 0x22 && b == 0x22 }
func isGold(r, g, b int) bool      { return r == 255 && g == 201 && b == 102 }

func TestADesignerRebakesAndSaves(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	file := clienttest.World(t, `"npcs": {"walker": {"max": 2}}, // a quiet day
		"spawn_points": {"spacing": 4, /* coarse */ "exclude": {"pond": "POLYGON((-12 -4, -4 -4, -4 8, -12 8, -12 -4))"}}`)
	read := func() string { text, _ := os.ReadFile(file); return string(text) }
	before := read()
	p := d.start(file, "--listen", "127.0.0.1:0", "--fps", "8", "--camera", "6,25,16", "--look-at", "6,0,6")
	pixels := func(picture image.Image, fits func(r, g, b int) bool) int { return count(picture, betweenPanels, fits) }
	d.sees(p, "the yard", func(picture image.Image) bool { _, _, blue, _ := picture.At(640, 500).RGBA(); return blue>>8 > 60 })

	var coarse int
	d.xdotool("key F2")
	d.sees(p, "the points", func(picture image.Image) bool {
		coarse = pixels(picture, isKeptPoint)
		settingsRead := count(picture, firstTab, isGold) > 500
		return settingsRead && coarse > 500 && pixels(picture, isExcluded) > 50 && pixels(picture, isGold) == 0
	})
	d.xdotool(levelMiddle + " click 1")
	d.sees(p, "a ring round the clicked point", func(picture image.Image) bool { return count(picture, image.Rect(620, 335, 660, 375), isGold) > 50 })

	d.xdotool(spacingField + " click 1 key 2 Return 3 g " + levelMiddle + " click 1 key r")
	d.sees(p, "the rebaked points", func(picture image.Image) bool {
		return pixels(picture, isKeptPoint) > 3*coarse && pixels(picture, isExcluded) == 0
	})
	if read() != before {
		t.Errorf("a rebake wrote:\n%s", read())
	}
	d.insists("key ctrl+s", "the save", func() bool { return read() != before })
	d.xdotool("key ctrl+q")
	want := strings.NewReplacer(`"spacing": 4`, `"spacing": 2`, "[0, 0, 0]", "[6, 0, 6]").Replace(before)
	if err := p.Wait(); err != nil || read() != want || strings.Contains(p.err.String(), "not saved") {
		t.Errorf("the client ended with %v\n%s\nsaved:\n%s\nwant:\n%s", err, &p.err, read(), want)
	}
}
