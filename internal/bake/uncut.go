package bake

import "github.com/throng-crowd/throng/internal/navmesh"

// uncut is a level's navmesh before it was cut along its zones. A level hands it on to the next,
// so that placing an obstacle builds no new one.
type uncut struct {
	key  key
	mesh *navmesh.Mesh // nil if only the cut one was read from the cache
}

func (j *job) inheritUncut(builder meshBuilder) {
	if j.uncut.key = keyOf(builder.inputs); j.uncut.key == j.Previous.uncut.key {
		j.uncut = j.Previous.uncut
	}
}

// uncutMesh returns the mesh as the cache would, so that a cut of it is the same wherever it came from.
func (j *job) uncutMesh(builder meshBuilder, progress func(done, total int)) (*navmesh.Mesh, error) {
	if j.uncut.mesh != nil {
		return j.uncut.mesh, nil
	}
	mesh, err := builder.build(progress)
	if err == nil {
		j.uncut.mesh, err = navmesh.Decode(mesh.Encode())
	}
	return j.uncut.mesh, err
}
