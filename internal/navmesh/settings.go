package navmesh

// Settings is a world's "navmesh".
type Settings struct {
	Radius float64 `json:"radius" doc:"How far the navmesh keeps from walls and drops, m; for a floor plan the default is 0.15. In a mesh, a gap is sure to stay open from twice this plus 0.2 m, or plus four cells if cell is given." above:"0" max:"10"`
	Height float64 `json:"height" doc:"The head room that a floor of a mesh needs, m." min:"0.2" max:"20"`
	Climb  float64 `json:"climb" doc:"The highest step that can be walked up, m." min:"0" max:"10"`
	Slope  float64 `json:"slope" doc:"The steepest ground that can be walked on, degrees." min:"0" max:"80"`
	Cell   float64 `json:"cell" doc:"The width of a voxel, m; plans have none. Smaller keeps narrower gaps and bakes more slowly. 0 chooses by place: 0.15, 0.05 round narrow gaps, and more on the open ground of a level with over 2 km² of floor." min:"0" max:"10"`
}

// SetDefaults sets what a world gets when it says nothing.
func (s *Settings) SetDefaults() { *s = Settings{Radius: 0.3, Height: 1.8, Climb: 0.4, Slope: 45} }
