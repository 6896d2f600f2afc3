package crowd

// Settings is a world's "movement". The zero Settings stands for the defaults.
type Settings struct {
	Model       string      `json:"model" enum:"anticipate,social-force" doc:"How people avoid one another. The first is calibrated against experiments; the second is Helbing's, for pushing crowds."`
	Avoidance   bool        `json:"avoidance" doc:"Set it false for quick runs in which people walk through one another."`
	FullDetail  float64     `json:"full_detail" min:"0" max:"10000" doc:"When served, people further than this from every player, in metres, think and step only once a second (five times if they are hindered), and no client sees them. Zero, and every study, keeps everybody at full detail."`
	Stairs      Stairs      `json:"stairs" doc:"How people slow down on stairs and steep slopes."`
	SocialForce SocialForce `json:"social_force" doc:"The parameters of the social-force model. The defaults are those of Helbing, Farkas and Vicsek (2000)."`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() {
	*s = Settings{Model: "anticipate", Avoidance: true}
	s.Stairs.SetDefaults()
	s.SocialForce.SetDefaults()
}
