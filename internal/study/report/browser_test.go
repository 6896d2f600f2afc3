package report

import (
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/throng-crowd/throng/internal/browsertest"
)

// tab is a report that is open in Chromium.
type tab struct {
	*testing.T
	browsertest.Tab
}

func (b tab) wants(what, expression string) {
	b.Helper()
	if !browsertest.Eval[bool](b.Tab, expression) {
		b.Errorf("want %s: %s", what, expression)
	}
}

// set gives a control a value as the reader would, and returns what the replay then says.
func (b tab) set(selector, property string, value float64) string {
	b.Helper()
	return browsertest.Eval[string](b.Tab, fmt.Sprintf(`$(%[1]q).%s = %v, ["input", "change"].map((e) => $(%[1]q).dispatchEvent(new Event(e))), $("output").value`,
		selector, property, value))
}

// crowd returns the middle of what is drawn on the replay's last floor, in metres from the south-west corner of that floor's walls.
func (b tab) crowd() (east, north float64) {
	b.Helper()
	at := browsertest.Eval[[2]float64](b.Tab, `(() => {
		const map = $$(".recording:not([hidden]) .map").at(-1), canvas = map.querySelector("canvas");
		const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
		let x = 0, y = 0, sum = 0;
		for (let i = 0; i < data.length / 4; i++) {
			const alpha = data[4 * i + 3];
			x += alpha * (i % canvas.width + 0.5); y += alpha * (Math.floor(i / canvas.width) + 0.5); sum += alpha;
		}
		const seen = canvas.getBoundingClientRect(), floor = map.querySelector("use").getBoundingClientRect();
		return [20 * (seen.x + x / sum - floor.x) / floor.width, 10 * (floor.bottom - seen.y - y / sum) / floor.height];
	})()`)
	return at[0], at[1]
}

func (b tab) wantsCrowdAt(east, north float64) {
	b.Helper()
	if x, y := b.crowd(); !(math.Hypot(x-east, y-north) < 0.1) {
		b.Errorf("the crowd is drawn at %.2f, %.2f, want %v, %v", x, y, east, north)
	}
}

func checkInBrowser(t *testing.T, file string) {
	// The page alone, away from its plots.
	alone := filepath.Join(t.TempDir(), "alone.html")
	put(t, read(t, file), alone)
	b := tab{t, browsertest.Open(t)}
	b.Do(chromedp.EmulateViewport(1200, 900), chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(alone)}).String()))

	b.wants("names as text", fmt.Sprintf(`!$("#planted") && $("h1").textContent === %[1]q && $(".label").textContent === %[1]q`, awkward))
	b.wants("nothing fetched", `performance.getEntriesByType("resource").length === 0`)
	b.wants("every plot shown", `$$("img").length > 5 && $$("img").every((img) => img.naturalWidth > 0)`)
	b.wants("every link to a section", `$$("nav a").every((a) => $(a.hash))`)

	// Between two stored positions, the ten walkers stand from 3.5 m to 12.5 m.
	holds(t, b.set(".replay input", "value", 12.5), "12.5 s · 10 present · after "+awkward)
	b.wantsCrowdAt(8, 5)
	holds(t, b.set(".replay input", "value", 29), "29.0 s · 0 present")
	holds(t, b.set(".replay input", "value", 24.3), "5 present")
	holds(t, b.set(".run", "selectedIndex", 1), "24.0 s · 2 present")
	b.wantsCrowdAt(3, 8)

	b.set(".run", "selectedIndex", 0)
	b.set(".replay input", "value", 9.5)
	b.Do(chromedp.Click(chromedp.CSS(`.recording:not([hidden]) [aria-label="Zoom in"]`)))
	b.wants("a map twice the size", `Math.abs($(".replay .sheet").offsetWidth - 2 * $(".replay .map").offsetWidth) < 2`)
	b.set(".replay .window", "scrollLeft", 0)
	b.wantsCrowdAt(5, 5)

	b.set(".replay input", "value", 28.5)
	b.Do(chromedp.Click(chromedp.CSS(".play")))
	b.Await("play to stop", `$(".play").textContent === "Play"`)
	b.wants("play to stop at the end", `$("output").value.startsWith("29.0 s")`)

	for _, width := range []int64{1200, 760, 360} {
		b.Do(chromedp.EmulateViewport(width, 900))
		b.wants(fmt.Sprint("no sideways scrolling at ", width), `document.documentElement.scrollWidth <= innerWidth`)
	}
}
