package crowd

// Settings is a world's "movement".
type Settings struct {
	Model string `json:"model" enum:"anticipate" doc:"How people avoid one another."`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() { *s = Settings{Model: "anticipate"} }

// model turns intents into motion. It knows no behaviour, and owns its sub-steps.
type model interface {
	// step moves every body in the crowd's grid by the crowd's dt, through [Crowd.advance].
	step()
}

var models = map[string]func(*Crowd) model{
	"":           newAnticipate,
	"anticipate": newAnticipate,
}

func (s Settings) model(c *Crowd) model {
	create, ok := models[s.Model]
	if !ok {
		panic("crowd: unknown movement model " + s.Model)
	}
	return create(c)
}
