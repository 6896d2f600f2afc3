package export

import (
	"encoding/json"
	"io"
)

// threeNavmesh writes the reachable navmesh as three.js's BufferGeometryLoader reads it.
func (s source) threeNavmesh(w io.Writer) error {
	type object = map[string]any
	walkable := s.surface("navmesh", true)
	var positions []float64
	var indices []uint32
	for _, p := range walkable.positions {
		at := s.World(p)
		positions = append(positions, at[:]...)
	}
	for _, t := range walkable.triangles {
		indices = append(indices, t[:]...)
	}
	return json.NewEncoder(w).Encode(object{
		"metadata": object{"version": 4.6, "type": "BufferGeometry", "generator": "Throng"},
		"type":     "BufferGeometry",
		"name":     walkable.name,
		"userData": object{"version": 1, "start": s.World(s.Start.Pos)},
		"data": object{
			"attributes": object{"position": object{"itemSize": 3, "type": "Float32Array", "array": positions}},
			"index":      object{"type": "Uint32Array", "array": indices},
		},
	})
}
