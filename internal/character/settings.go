package character

// Settings is the part of an NPC's config that says how to read its model.
type Settings struct {
	Clips  map[string]string `json:"clips,omitempty" doc:"The model's own name for each clip, such as {\"walk\": \"Walking_A\"}. Left out, a clip is found by its usual names."`
	Hide   []string          `json:"hide,omitempty" doc:"Meshes to leave out, by name: * is any text and ? any one character."`
	Height float64           `json:"height,omitempty" min:"0" max:"100" doc:"The model's height when standing, in metres. Default: as it was modelled, if that is from 0.2 to 5 m, and otherwise 1.75."`
	Facing string            `json:"facing,omitempty" enum:"z,-z,x,-x" doc:"The model's axis that it looks along. Default z, as in glTF."`
}
