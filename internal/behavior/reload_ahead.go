package behavior

import "github.com/throng-crowd/throng/internal/navmesh"

// SearchAhead does the searches that a runner will need on one of the program's meshes, and may run beside a tick.
// For as long as the result is kept, no runner repeats them.
func (p *Program) SearchAhead(m *navmesh.Mesh) (fields []*navmesh.Field) {
	for _, way := range p.doorways {
		if way.points != nil {
			fields = append(fields, navmesh.SharedField(m, way.points))
		}
	}
	if p.dispersal != nil {
		for _, mark := range p.dispersal.landmarks {
			fields = append(fields, navmesh.SharedField(m, mark.points))
		}
	}
	return fields
}
