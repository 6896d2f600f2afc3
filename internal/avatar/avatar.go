// Package avatar moves a player's body. The server and a predicting client call the same [Step].
package avatar

import "github.com/throng-crowd/throng/internal/character"

// Settings is a world's "player".
type Settings struct {
	Model string  `json:"model" doc:"The character that others see."`
	Walk  float64 `json:"walk" doc:"Walking speed, m/s." above:"0" max:"30"`
	Run   float64 `json:"run" doc:"Running speed, m/s." above:"0" max:"30"`

	character.Settings
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() { *s = Settings{Model: "adult", Walk: 1.6, Run: 4.5} }

// Radius is the room that NPCs leave round a player, in metres.
const Radius = 0.3

// EyeHeight is how far a player's eyes are above their feet, in metres.
const EyeHeight = 1.65

// Speed returns the full speed of a gait, in m/s.
func (s Settings) Speed(run bool) float32 {
	if run {
		return float32(s.Run)
	}
	return float32(s.Walk)
}
