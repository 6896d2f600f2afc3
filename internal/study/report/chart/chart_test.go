package chart

import (
	"bytes"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/study/stats"
)

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{Number(1234567.26, 1), "1,234,567.3"}, {Number(-999.96, 1), "−1,000.0"}, {Number(-0.01, 1), "0.0"},
		{Plain(1000), "1,000"}, {Plain(0.1 + 0.2), "0.3"}, {Plain(0), "0"},
		{Plain(Round(0.021)), "0.05"}, {Plain(Round(200)), "200"}, {Plain(Round(5.1)), "10"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestFitKeepsBothEnds(t *testing.T) {
	style := Lettering(12, Ink)
	got := Fit("north\x00\n"+strings.Repeat("x", 5000)+"door 2", style, 120)
	if !strings.HasPrefix(got, "north  x") || !strings.HasSuffix(got, "door 2") || style.Width(got) > 120 {
		t.Errorf("got %q", got)
	}
}

func TestACurveIsDrawnWithItsGap(t *testing.T) {
	curve := Curve{Key: Key{Style: Style{Stroke: RGB(0xff0000), Width: 3}}}
	for _, v := range []float64{4, 4, math.NaN(), 1, 1} {
		curve.Values = append(curve.Values, stats.Of(v).Estimate())
	}
	picture, err := png.Decode(bytes.NewReader(Curves{Step: 1, Curves: []Curve{curve}}.Drawing(400, 200).PNG()))
	if err != nil {
		t.Fatal(err)
	}
	height := func(x int) int {
		for y := range picture.Bounds().Dy() {
			if r, g, _, _ := picture.At(x, y).RGBA(); r > 0xf000 && g < 0x1000 {
				return picture.Bounds().Dy() - y
			}
		}
		return 0
	}
	if left, middle, right := height(150), height(400), height(700); left < 340 || middle != 0 || right < 80 || right > 160 {
		t.Errorf("the curve is %d, %d and %d pixels up", left, middle, right)
	}
}

func TestNothingToPlotIsStillAPlot(t *testing.T) {
	none := stats.Of().Estimate()
	for _, d := range []Drawing{
		Curves{}.Drawing(300, 200),
		Curves{Step: 1, Curves: []Curve{{Values: []stats.Estimate{none, stats.Of(0, 0).Estimate(), none}}}, Marks: []Mark{{Label: "late", At: 9}}}.Drawing(300, 200),
		Intervals{Rows: []Interval{{Estimate: none, Note: "not reached"}, {Estimate: stats.Of(0).Estimate()}}}.Drawing(300),
	} {
		if svg := string(d.Captioned("Title", nil).SVG()); strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") || !strings.Contains(svg, ">Title<") {
			t.Errorf("a broken plot:\n%s", svg)
		}
	}
}
