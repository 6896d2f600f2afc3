package knowledge

// Settings is a world's "knowledge".
type Settings struct {
	Sight      float64 `json:"sight" min:"1" max:"1000" doc:"How far people notice a closure, a hazard or a refuge, with nothing in between, metres."`
	Compliance float64 `json:"compliance" min:"0" max:"1" doc:"The share of people who take guidance, where that gives no share of its own."`
	Alarm      string  `json:"alarm" doc:"The signal that leaves those who hear it alarmed."`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() { *s = Settings{Sight: 30, Compliance: 1, Alarm: "alarm"} }
