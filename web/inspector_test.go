package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/browsertest"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/server"
)

// page is the inspector, open on the yard.
type page struct {
	browsertest.Tab
	yard
	t *testing.T
}

// helpers give a test's expressions the page's own view and session, and its pixels.
const helpers = `window.errors = [], addEventListener("error", (e) => errors.push(e.message)), addEventListener("unhandledrejection", (e) => errors.push(String(e.reason))),
	Object.assign(window, await import(new URL("web/inspector/main.js", location.href)), {
		says: (s, words) => $(s).innerText.includes(words),
		rgba: (canvas, x, z) => $(canvas).getContext("2d").getImageData(view.across(x), view.down(z), 1, 1).data,
		npc: (state) => [...session.connection.replica.people.values()].find((p) => p.state === state),
	}), true`

func (p page) open(fragment string) {
	p.Do(chromedp.EmulateViewport(1100, 800), chromedp.Navigate(p.url+fragment))
	p.Await("the page's modules", helpers)
}

func (p page) clickAt(pixel string) {
	p.t.Helper()
	at := browsertest.Eval[[2]float64](p.Tab, pixel)
	p.Do(chromedp.MouseClickXY(at[0], at[1]))
}

func (p page) click(selector string) {
	p.t.Helper()
	p.Await("something to click", fmt.Sprintf(`$(%q)?.matches(":enabled")`, selector))
	p.clickAt(fmt.Sprintf(`((e) => { e.scrollIntoView({block: "nearest"}); const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2] })($(%q))`, selector))
}

func (p page) clickGround(point string) {
	p.t.Helper()
	p.clickAt(`view.pixel(` + point + `).map((v, i) => v + (i ? $("#map").getBoundingClientRect().y : 0))`)
}

func (p page) giveToken(token string) {
	p.t.Helper()
	p.Await("a question", `$("#gate").open`)
	p.Await("the token typed", fmt.Sprintf(`$("#token").value = %q`, token))
	p.click("#gate button")
}

func TestTheInspectorInChromium(t *testing.T) {
	p := page{browsertest.Open(t), serveYard(t, "guest"), t}
	p.open("")
	p.giveToken("guest")
	p.Await("the world", `says("#world", "yard") && says("#link", "Live") && says("#pool", " of ") && says("#work", " ms") && $("#pace").disabled`)
	p.Await("the floor, and not the wall", `rgba("#ground", 500010, -5700012)[3] === 255 && rgba("#ground", 500020, -5700012)[3] === 0`)
	for _, check := range []func(page){checkGuest, checkPanAndZoom, checkControls, checkCrowds, checkMistakes} {
		check(p)
	}
	p.Await("no errors, and nothing from elsewhere", `errors.length === 0 && performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.href))`)
	p.Close()
	p.Await("word of the loss", `says("#link", "Not connected") && $("#pace").disabled`)
}

func checkGuest(p page) {
	p.Await("the guard, in the colour of his mood", `says("#legend", "normal") && rgba("#map", 500030.1, -5700012.1)[3] === 255`)
	p.clickGround(`[500030, 0, -5700012]`)
	p.Await("his state", `says("#facts", "watch/wait") && says("#facts", "500030.0, 0.0, -5700012.0")`)
	p.Await("no doors for a guest", `$("#doors button").disabled && $("#events button").disabled`)
	p.click(`[value="signal bell"]`)
	p.Await("his transition", `says("#transitions", "watch/wait → watch/fret") && says("#transitions", "signal('bell')") && says("#legend", "anxious")`)

	p.click("#layer-points")
	p.Await("spawn points", `/Spawn points\s+[1-9]/.test($("#key").innerText)`)
	p.click("#layer-density")
	p.Await("a square of density", `rgba("#map", 500030.9, -5700011.1)[3] + rgba("#map", 500029.1, -5700011.1)[3] + rgba("#map", 500030.9, -5700012.9)[3] + rgba("#map", 500029.1, -5700012.9)[3] > 100`)
	p.click("#layer-density")
}

func checkPanAndZoom(p page) {
	p.Await("a wheel that zooms about the pointer", `((scale, [x, z]) => {
		$("#map").dispatchEvent(new WheelEvent("wheel", {deltaY: -300, clientX: 100, clientY: 200 + $("#map").getBoundingClientRect().y}));
		return view.scale > 1.5 * scale && Math.hypot(view.across(x) - 100, view.down(z) - 200) < 1.5;
	})(view.scale, view.ground(100, 200))`)
	p.Await("a mark", `window.mark = view.ground(100, 200)`)
	p.Do(chromedp.MouseEvent("mousePressed", 300, 300, chromedp.ButtonLeft), chromedp.MouseEvent("mouseMoved", 340, 330, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", 340, 330, chromedp.ButtonLeft))
	p.Await("a drag that moves the map, and keeps the selection", `Math.hypot(view.across(mark[0]) - 140, view.down(mark[1]) - 230) < 0.1 && !$("#person").hidden`)
	p.click("#fit")
}

func checkControls(p page) {
	p.click("#unlock")
	p.giveToken("guest")
	p.Await("a refusal", `says("#why", "not the host token")`)
	p.giveToken(hostToken)
	p.click(`[value="close <b>gate"]`)
	p.Await("a red gate, named as text", `says("#doors", "Open <b>gate") && !$("#doors b") && rgba("#ground", 500020, -5700001)[0] > 90`)
	p.click(`[value="open <b>gate"]`)
	p.Await("an open gate", `says("#doors", "Close <b>gate") && rgba("#ground", 500020, -5700001)[0] < 90`)
	p.click(`[value="fire outbreak"]`)
	p.Await("a fire", `says("#log", "outbreak") && rgba("#map", 500037.4, -5700021.4)[0] > 200`)

	p.click("#pause")
	p.Await("a pause", `says("#pause", "Resume") && ($("#speed").value = "2") && $("#speed").dispatchEvent(new Event("change"))`)
	p.Await("the new speed", `session.connection.replica.speed === 2`)
	if pace := p.Pace(); !pace.Paused || pace.Speed != 2 {
		p.t.Errorf("the server's pace is %+v", pace)
	}
	p.click("#pause")
}

func checkCrowds(p page) {
	p.click("#gather")
	p.Await("a crowd round the camera", `says("#gather", "Stop") && session.connection.replica.people.size > 5`)
	p.click("#gather")

	host, err := p.Host(server.HostOptions{})
	must(p.t, err)
	host.Place(protocol.PlayerPose{Key: 1, At: r3.Vec{X: 500008, Z: -5700016}})
	p.Await("a player, and their areas", `says("#players", "1") && says("#key", "Area: spawn") && rgba("#map", 500008.15, -5700016.15).every((v) => v > 240)`)
	p.Await("an NPC with a way to go", `window.order = await session.connection.command({do: "go_to", id: npc("watch/fret").id, at: [500010, 0, -5700012], speed: 0.1})`)
	p.Await("the delta that follows the result", `session.connection.poses().some((p) => p.person.state.startsWith("@host/"))`)
	p.clickGround(`session.connection.poses().find((p) => p.person.state.startsWith("@host/")).position`)
	p.Await("its goal and path", `says("#facts", "500010.0, 0.0, -5700012.0") && /[2-9] corners/.test($("#facts").innerText) && rgba("#map", 500010, -5700012)[0] > 200`)
}

func checkMistakes(p page) {
	file := filepath.Join(p.folder, "world.json")
	text, err := os.ReadFile(file)
	must(p.t, err)
	must(p.t, os.WriteFile(file, []byte(strings.Replace(string(text), `"to": "fret"`, `"to": "<i>frett"`, 1)), 0o644))
	if p.Reload(p.t.Context()) == nil {
		p.t.Fatal("the mistake passed")
	}
	p.Await("the mistake, with its place", `says("#notices", "world.json:12:") && says("#notices", "<i>frett")`)
	must(p.t, os.WriteFile(file, []byte(strings.Replace(string(text), `"outbreak"`, `"drill"`, 1)), 0o644))
	must(p.t, p.Reload(p.t.Context()))
	p.Await("the mended world", `!says("#notices", "frett") && says("#events", "Run drill")`)
}
