package behavior

import "github.com/throng-crowd/throng/internal/diag"

// Crush is when pressure hurts.
type Crush struct {
	Pressure float64 `json:"pressure" above:"0" max:"1e6" doc:"The sum of the forces of the people and walls that touch a body, over its circumference, above which it is hurt, N/m. The default is that of Helbing, Farkas and Vicsek (2000)."`
	Damage   float64 `json:"damage" above:"0" max:"1e6" doc:"Hit points lost in a second at that pressure; more in proportion."`
}

// SetDefaults sets what crushing gets when it says nothing.
func (c *Crush) SetDefaults() { *c = Crush{Pressure: 1600, Damage: 10} }

// Check warns of crushing under a movement model that has no forces, where a study would report that nobody was hurt.
func (h *Health) Check(at diag.Scope, model string) {
	if h.Crush != nil && model != "social-force" {
		at.In("crush").Warnf(`the movement model %q has no forces, so nobody is crushed; add "movement": {"model": "social-force"}`, model)
	}
}

// crush queues the damage of the last step's pressure.
func (r *Runner) crush() {
	c := r.injuries.Crush
	if c == nil {
		return
	}
	r.reserveWounds()
	for slot := range int32(len(r.minds)) {
		if r.minds[slot].id == 0 {
			continue
		}
		if over := float64(r.crowd.Pressure(slot)) / c.Pressure; over > 1 {
			r.damage(slot, float32(c.Damage*over/TicksPerSecond), "crush")
		}
	}
}
