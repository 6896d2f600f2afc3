package game

import (
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/link"
	"github.com/throng-crowd/throng/client-g3n/internal/predict"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/navmesh"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
	"gonum.org/v1/gonum/spatial/r3"
)

// body is the player's own.
type body struct {
	id        uint32
	player    *predict.Player // nil until the server has said where it is, and for a spectator
	mesh      *navmesh.Mesh
	closed    []protocol.Closure // that the player obeys
	heading   float32
	corrected float32         // metres, in all
	told      protocol.Camera // the last that the server was sent

	prediction client.Prediction
	unapplied  []avatar.Intent
}

// reconcile takes the server's latest word, unless that is about a navmesh which has yet to be fetched.
func (b *body) reconcile(s link.State) {
	p, level := &b.prediction, s.Level
	mesh := level.Baked.Mesh
	if !s.Conn.Predict(p) || p.World.Bake != level.World.Bake || p.Self.Poly < 0 || int(p.Self.Poly) >= mesh.Polys() {
		return
	}
	at := navmesh.Point{Pos: geom.Vec3{X: p.Self.At[0], Y: p.Self.At[1], Z: p.Self.At[2]}, Poly: p.Self.Poly}
	b.unapplied = b.unapplied[:0]
	for _, in := range p.Unapplied {
		b.unapplied = append(b.unapplied, avatar.Intent{Forward: in.Forward, Right: in.Right, Run: in.Run, Yaw: in.Yaw})
	}
	settings := avatar.Settings{Walk: p.World.Avatar.Walk, Run: p.World.Avatar.Run}
	if b.player == nil || b.mesh != mesh {
		b.player, b.mesh = predict.New(mesh, settings, float32(s.Conn.Welcome().TickSeconds), at), mesh
		b.closed = nil
	}
	b.obey(p.Closed)
	b.id, b.player.Settings = p.Self.ID, settings
	b.corrected += b.player.Reconcile(at, b.unapplied)
}

func (b *body) obey(closed []protocol.Closure) {
	if slices.EqualFunc(closed, b.closed, func(c, d protocol.Closure) bool { return c.Zone == d.Zone }) {
		return
	}
	var zones []int
	for _, c := range closed {
		zones = append(zones, int(c.Zone))
	}
	b.closed = closed
	b.player.Close(zones)
}

// move lets dt real seconds pass. In a world that runs fast, the player keeps to their own pace.
func (b *body) move(dt float32, wish predict.Wish, camera view.Camera, pace protocol.Pace, conn *client.Conn) {
	if b.player == nil {
		return
	}
	if pace.Paused || conn.Err() != nil {
		wish = predict.Wish{Heading: b.heading}
	}
	b.heading, wish.Slow = wish.Heading, float32(pace.Speed)
	b.player.Advance(dt*float32(pace.Speed), wish, func(in avatar.Intent) bool {
		_, sent := conn.Move(protocol.Intent{
			Forward: in.Forward, Right: in.Right, Run: in.Run, Yaw: in.Yaw, Pitch: camera.Pitch, FOV: camera.Diagonal(),
		})
		return sent
	})
}

// Position returns where the player's feet are shown, in the level's own coordinates, if there is a player.
func (g *Game) Position() (feet r3.Vec, ok bool) {
	if g.body.player == nil {
		return feet, false
	}
	return g.body.player.Feet().World(g.state.Level.World.Origin), true
}

// Corrected returns by how many metres, in all, the server has corrected the prediction.
func (g *Game) Corrected() float32 { return g.body.corrected }
