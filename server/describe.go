package server

import (
	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/avatar"
	"github.com/throng-crowd/throng/internal/population"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

// describe works out what clients are told of an edition.
func (e *edition) describe(names *sim.Names) {
	w, level := e.world, e.level
	sight, farthest := population.Reach(w.Populations)
	e.description = protocol.World{
		Name: w.Name, Credit: level.Scene.Credit, Origin: level.Origin, Start: level.Start.Pos.World(level.Origin),
		Sight: sight, Range: max(sight, farthest),
		Avatar: protocol.Avatar{Walk: w.Player.Walk, Run: w.Player.Run, EyeHeight: avatar.EyeHeight},
		States: names.States, Clips: names.Clips, Areas: areas(population.Outlines(w.Populations)),
	}
	for _, c := range names.Configs {
		e.description.Configs = append(e.description.Configs, protocol.Config{
			Name: c.Name, Model: c.Model, Scale: c.Scale, Colors: c.Colors,
			Rig: protocol.Rig{Clips: c.Character.Clips, Hide: c.Character.Hide, Height: c.Character.Height, Facing: c.Character.Facing},
		})
	}
}

func areas(outlines []population.Outline) (areas []protocol.Area) {
	for _, outline := range outlines {
		for _, corners := range outline.Rings {
			ring := make(orb.Ring, len(corners))
			for i, corner := range corners {
				ring[i] = corner
			}
			areas = append(areas, protocol.Area{Population: outline.Population, Use: outline.Use, Outline: ring})
		}
	}
	return areas
}
