package editor

import (
	"encoding/json"
	"math"

	"github.com/throng-crowd/throng/client-g3n/internal/addon"
	"github.com/throng-crowd/throng/client-g3n/internal/canvas"
	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
)

var startPath = path("start")

func (e *Editor) togglePlacing() { e.placing = !e.placing && e.editable() }

// placeStart changes the start to the floor under a point of the screen.
func (e *Editor) placeStart(camera view.Camera, at canvas.Point) {
	floor, ok := e.floorUnder(camera, at)
	if !ok {
		e.bench.status = status{text: "Nobody can stand there. Click on the navmesh, or press Esc.", bad: true}
		return
	}
	p := e.level.Baked.World(floor)
	for i := range p {
		if p[i] = math.Round(p[i]*100) / 100; p[i] == 0 {
			p[i] = 0 // and not -0
		}
	}
	text, _ := json.Marshal(p) // finite numbers never fail
	e.change(startPath, string(text))
	e.placing = false
}

// floorUnder returns the first navmesh along a ray that nothing hides. It feels its way
// there, since a floor that is only for collision is not among the things that are drawn.
func (e *Editor) floorUnder(camera view.Camera, at canvas.Point) (geom.Vec3, bool) {
	const stride, mostSteps = 0.2, 4000
	mesh, ray := e.level.Baked.Mesh, camera.Ray(at.X, at.Y)
	far := camera.Eye.Dist(e.survey.bounds.Centre()) + e.survey.bounds.Size().Len()/2 + 1
	hit := e.level.Cast(camera.Eye, ray, far)
	if p, ok := mesh.Nearest(camera.Eye.Add(ray.Scale(hit)), navmesh.Reach{Across: mesh.Inset() + 0.3, Vertical: 0.5}); ok && hit < far {
		return p.Pos, true
	}
	step := max(stride, hit/mostSteps)
	for along := step; along < hit; along += step {
		if p, ok := mesh.Nearest(camera.Eye.Add(ray.Scale(along)), navmesh.Reach{Across: step, Vertical: step / 2}); ok {
			return p.Pos, true
		}
	}
	return geom.Vec3{}, false
}

// drawStart flags the start, and where it will be after the next rebake.
func (e *Editor) drawStart(ctx *addon.Context) {
	start := e.level.Baked.Start.Pos
	flag(ctx, start, "start", hud.Body)
	gold := inked(hud.Body, hud.Gold)
	var next config.Point
	if text := e.form.changes[startPath]; !e.baked(startPath) && text != cleared && json.Unmarshal([]byte(text), &next) == nil {
		flag(ctx, geom.Local(next.Vec(), e.level.World.Origin), "next start", gold)
	}
	if e.placing && e.panels.under() == nil {
		if floor, ok := e.floorUnder(ctx.Camera, e.panels.mouse); ok {
			flag(ctx, floor, "start here", gold)
		}
	}
}

// flag stands a label on a pole, which shows through walls.
func flag(ctx *addon.Context, at geom.Vec3, text string, style canvas.Style) {
	const pole = 26 // points
	x, y, ahead := ctx.Camera.Project(at)
	if !ahead {
		return
	}
	foot := canvas.Point{X: x, Y: y}
	ctx.Sketch.Ring(at, 0.45, 0.12, style.Color)
	ctx.Canvas.Line(foot, canvas.Point{X: x, Y: y - pole}, 4, backing)
	ctx.Canvas.Dot(foot, 4.5, backing)
	ctx.Canvas.Line(foot, canvas.Point{X: x, Y: y - pole}, 2, style.Color)
	ctx.Canvas.Dot(foot, 3, style.Color)
	tag(ctx.Canvas, canvas.Point{X: x, Y: y - pole - style.Leading()/2}, text, style)
}

// tag centres a short text on a point, with a backing.
func tag(c *canvas.Canvas, at canvas.Point, text string, style canvas.Style) {
	r := tagRect(c, at, text, style)
	c.Panel(r, 5, backing)
	c.Text(r.X+5, r.Y, text, style)
}

func tagRect(c *canvas.Canvas, at canvas.Point, text string, style canvas.Style) canvas.Rect {
	width, height := c.Measure(text, style)+10, style.Leading()+1
	return canvas.Rect{X: at.X - width/2, Y: at.Y - height/2, W: width, H: height}
}
