package link

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throng-crowd/throng/client-g3n/internal/costume"
	"github.com/throng-crowd/throng/client-g3n/internal/minimap"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/stage"
	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/protocol/client"
)

// errUnreadable is of a file that arrived whole, so that fetching it again is no cure.
var errUnreadable = errors.New("use a client and a server of the same version")

// Level is a world, ready to draw and to walk in. It never changes. After a reload,
// whatever did not change is the same pointer as before. Positions are relative to World.Origin.
type Level struct {
	World    *protocol.World
	Scene    *scene.Scene
	Baked    *bake.Baked
	Stage    *stage.Stage
	Plan     *minimap.Plan
	People   *people.Setting
	Warnings []string // about what changed

	solid    *scene.BVH
	costumes map[string]*costume.Costume // by their file and how it is read
}

// Cast returns how far a ray gets before it meets something that is both solid and drawn, up to far.
func (l *Level) Cast(from, direction geom.Vec3, far float32) float32 {
	if hit, ok := l.solid.Cast(from, direction, far); ok {
		return hit.Distance
	}
	return far
}

// load prepares a world, keeping what it can of the one before, which may be nil.
func load(ctx context.Context, conn *client.Conn, w *protocol.World, before *Level) (*Level, error) {
	l := Level{World: &protocol.World{}}
	if before != nil {
		l = *before
	}
	newScene := l.Scene == nil || l.World.Level != w.Level || l.World.Origin != w.Origin
	newBake := l.Baked == nil || l.World.Bake != w.Bake
	l.World, l.Warnings = w, nil
	var err error
	if newScene {
		if l.Scene, err = fetchScene(ctx, conn, w); err != nil {
			return nil, err
		}
		l.solid = scene.NewBVH(l.Scene, func(m *scene.Mesh) bool { return !m.Hidden && !m.Decoration })
	}
	if newBake {
		if l.Baked, err = fetchBake(ctx, conn, w); err != nil {
			return nil, err
		}
		l.Plan = minimap.New(l.Baked.Mesh, l.Baked.Start)
	}
	if newScene || newBake {
		l.Stage = stage.Build(l.Scene, l.Baked.Light)
		l.Warnings = slices.Clone(l.Stage.Warnings)
	}
	return &l, l.dress(ctx, conn)
}

func (l *Level) dress(ctx context.Context, conn *client.Conn) error {
	known := l.costumes
	l.costumes = map[string]*costume.Costume{}
	l.People = &people.Setting{
		Origin: l.World.Origin, Ground: l.solid, Light: l.Baked.Light, Costumes: map[*protocol.Config]*costume.Costume{},
	}
	for i := range l.World.Configs {
		config := &l.World.Configs[i]
		key := fmt.Sprintf("%q %#v %q", config.Asset.Hash, config.Rig, l.World.Clips)
		c := cmp.Or(l.costumes[key], known[key])
		if c == nil {
			var err error
			if c, err = fetchCostume(ctx, conn, l.World, config); err != nil {
				return err
			}
			l.Warnings = append(l.Warnings, c.Warnings...)
		}
		l.costumes[key], l.People.Costumes[config] = c, c
	}
	return nil
}
