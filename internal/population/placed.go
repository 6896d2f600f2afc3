package population

import (
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/diag"
)

// Placed is the settings of people who are all there at the start.
type Placed struct {
	NPC   config.Names  `json:"npc" doc:"Who they are: NPCs by name or tag, drawn by their chances. Default: all. They do not count against \"max\", and have only the company of the population's \"group\"."`
	Count *int          `json:"count" min:"0" max:"1000000" doc:"How many stand at random in the places, not counting their companions."`
	In    config.Names  `json:"in" doc:"The places to stand in, by name, tag or kind. Default: the whole reachable level, but for its exits."`
	At    []Post        `json:"at" doc:"Or a point for each of them."`
	Delay behavior.Span `json:"delay" doc:"How long each stands before their behaviour starts: seconds, or [least, most]."`
	Exit  string        `json:"exit" doc:"The exits that they are to leave by, while any of those can be reached: a name or a tag. Default: they choose."`
}

// Post is where one placed person stands.
type Post struct {
	At    config.Point   `json:"at" required:"true" short:"true" doc:"The point, [x, y, z] in metres."`
	Delay *behavior.Span `json:"delay" doc:"Replaces the population's delay."`
	Exit  string         `json:"exit" doc:"Replaces the population's exit."`
}

func (p *Placed) check(at diag.Scope, npcs cast) {
	npcs.checkDraw(at, p.NPC, "be placed")
	switch {
	case p.At != nil && p.Count != nil && *p.Count != len(p.At):
		at.In("count").Errorf(`"count" is %d, but "at" lists %d points; remove one of the two`, *p.Count, len(p.At))
	case p.At != nil && p.In != nil:
		at.In("in").Errorf(`those who stand "at" points have no use for "in"; remove one of the two`)
	case p.At == nil && p.Count == nil:
		at.In("count").Errorf(`this population does not say how many; give it a "count", or list points under "at"`)
	}
}

func (p *Placed) size() int {
	if p.At != nil || p.Count == nil {
		return len(p.At)
	}
	return *p.Count
}
