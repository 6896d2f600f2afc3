package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/client-g3n/internal/clienttest"
)

// The test is 1280 × 720, with the camera over the middle of the yard, so these are where a designer would click.
const (
	spacingField = "mousemove 1180 115"
	levelMiddle  = "mousemove 640 360"
)

// betweenPanels is the part of the window that shows only the level.
var betweenPanels = image.Rect(270, 0, 930, 600)

func isKeptPoint(r, g, b int) bool { return r == 0x00 && g == 0x7a && b == 0x55 }
func isExcluded(r, g, b int) bool  { return r == 0x22 && g == 0x22 && b == 0x22 }
func isGold(r, g, b int) bool      { return r == 255 && g == 201 && b == 102 }

// sees takes screenshots until one fits, and keeps that.
func (d desktop) sees(t *testing.T, p *process, what string, fits func(image.Image) bool) {
	t.Helper()
	eventually(t, what, func() bool {
		d.xdotool("key F12 sleep 0.4")
		shots, _ := filepath.Glob(filepath.Join(p.Dir, "throng-*.png"))
		if len(shots) == 0 {
			return false
		}
		picture := readPNG(t, shots[len(shots)-1])
		for _, shot := range shots {
			os.Remove(shot)
		}
		keep(t, strings.ReplaceAll(what, " ", "-"), picture)
		return fits(picture)
	})
}

func TestADesignerRebakesAndSaves(t *testing.T) {
	d := newDesktop(t)
	file := clienttest.World(t, `"npcs": {"walker": {"max": 2}}, // a quiet day
		"spawn_points": {"spacing": 4, /* coarse */ "exclude": {"pond": "POLYGON((-12 -4, -4 -4, -4 8, -12 8, -12 -4))"}}`)
	read := func() string { text, _ := os.ReadFile(file); return string(text) }
	before := read()
	p := d.client(file, "--listen", "127.0.0.1:0", "--fps", "8", "--camera", "6,25,16", "--look-at", "6,0,6")
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	d.xdotool("search --sync --onlyvisible --name ^Throng$ windowfocus --sync")
	pixels := func(picture image.Image, fits func(r, g, b int) bool) int { return count(picture, betweenPanels, fits) }
	d.sees(t, p, "the yard", func(picture image.Image) bool { _, _, blue, _ := picture.At(640, 500).RGBA(); return blue>>8 > 60 })

	var coarse int
	d.xdotool("key F2")
	d.sees(t, p, "the points", func(picture image.Image) bool {
		coarse = pixels(picture, isKeptPoint)
		return coarse > 500 && pixels(picture, isExcluded) > 50 && pixels(picture, isGold) == 0
	})
	d.xdotool(levelMiddle + " click 1")
	d.sees(t, p, "a ring round the clicked point", func(picture image.Image) bool { return count(picture, image.Rect(620, 335, 660, 375), isGold) > 50 })

	d.xdotool(spacingField + " click 1 key 2 Return 3 g " + levelMiddle + " click 1 key r")
	d.sees(t, p, "the rebaked points", func(picture image.Image) bool {
		return pixels(picture, isKeptPoint) > 3*coarse && pixels(picture, isExcluded) == 0
	})
	if read() != before {
		t.Errorf("a rebake wrote:\n%s", read())
	}
	d.xdotool("key ctrl+s")
	eventually(t, "the save", func() bool { return read() != before })
	d.xdotool("key ctrl+q")
	want := strings.NewReplacer(`"spacing": 4`, `"spacing": 2`, "[0, 0, 0]", "[6, 0, 6]").Replace(before)
	if err := p.Wait(); err != nil || read() != want || strings.Contains(p.err.String(), "not saved") {
		t.Errorf("the client ended with %v\n%s\nsaved:\n%s\nwant:\n%s", err, &p.err, read(), want)
	}
}

// record runs a client with OpenAL writing to a file, and returns the energy of all that it played.
func (d desktop) record(t *testing.T, args ...string) (energy float64) {
	folder := t.TempDir()
	wave, conf := filepath.Join(folder, "steps.wav"), filepath.Join(folder, "alsoft.conf")
	if err := os.WriteFile(conf, fmt.Appendf(nil, "[general]\nsample-type=float32\n[wave]\nfile=%s\n", wave), 0o644); err != nil {
		t.Fatal(err)
	}
	p := d.client(append(args, "--size", "320x200", "--fps", "20", "--json")...)
	p.Env = append(p.Env, "ALSOFT_DRIVERS=wave", "ALSOFT_CONF="+conf)
	d.report(p, p.Run())
	data, err := os.ReadFile(wave)
	if err != nil {
		t.Fatal(err)
	}
	_, data, _ = bytes.Cut(data, []byte("data"))
	for at := 4; at+4 <= len(data); at += 4 {
		energy += math.Pow(float64(math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))), 2)
	}
	return energy
}

func TestWalkingIsHeardAndStandingIsNot(t *testing.T) {
	d, empty := newDesktop(t), clienttest.World(t, `"populations": {}`)
	if walking, standing := d.record(t, empty, "--walk", "walk 2"), d.record(t, empty, "--walk", "wait 1"); walking < 5 || standing > 1e-6 {
		t.Errorf("a walk has the energy %g, and standing %g", walking, standing)
	}
}
