package export

import (
	"fmt"
	"io"
	"strings"

	"github.com/throng-crowd/throng/internal/geom"
)

// godot writes a Godot 4 scene. Godot's axes are ours, but its faces wind clockwise.
func (s source) godot(w io.Writer) error {
	out, walkable := printer{Writer: w}, s.surface("navmesh", true)
	var vertices, polygons []string
	for _, p := range walkable.positions {
		vertices = append(vertices, s.text(p, ", "))
	}
	for _, t := range walkable.triangles {
		polygons = append(polygons, fmt.Sprintf("PackedInt32Array(%d, %d, %d)", t[0], t[2], t[1]))
	}
	out.printf("[gd_scene load_steps=2 format=3]\n\n[sub_resource type=\"NavigationMesh\" id=\"navmesh\"]\n")
	out.printf("vertices = PackedVector3Array(%s)\npolygons = [%s]\n", strings.Join(vertices, ", "), strings.Join(polygons, ", "))
	out.printf("\n[node name=\"Throng\" type=\"Node3D\"]\nmetadata/throng_version = 1\n")
	out.printf("\n[node name=\"Navmesh\" type=\"NavigationRegion3D\" parent=\".\"]\nnavigation_mesh = SubResource(\"navmesh\")\n")

	node := func(name, kind, parent string, at geom.Vec3) {
		out.printf("\n[node name=%q type=%q parent=%q]\ntransform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, %s)\n", name, kind, parent, s.text(at, ", "))
	}
	node("Start", "Marker3D", ".", s.Start.Pos)
	out.printf("\n[node name=\"SpawnPoints\" type=\"Node3D\" parent=\".\"]\n")
	for i, p := range s.Points.Points {
		node(fmt.Sprint("Spawn", i), "Marker3D", "SpawnPoints", p.Pos)
	}
	out.printf("\n[node name=\"LightProbes\" type=\"Node3D\" parent=\".\"]\n")
	for i, p := range s.Light.Probes {
		node(fmt.Sprint("Probe", i), "LightmapProbe", "LightProbes", p.At)
	}
	return out.err
}
