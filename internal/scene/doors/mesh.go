package doors

import (
	"regexp"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
)

var (
	doorWord   = regexp.MustCompile(`(?i)(in|out)?door(s|way)?`)
	copyNumber = regexp.MustCompile(`(\.\d{3}| ?\(\d+\))$`)
)

const sameDoor = 5 // metres within which a door's mesh is taken to belong to a marker

// Add gives a level that is not a map its doors: the rows of the settings' table, and the meshes with "door" in their names.
func Add(source *scene.Source, s *scene.Scene, settings scene.Settings) error {
	rows, err := Read(source, settings, nil)
	if err != nil {
		return err
	}
	taken := map[string]int{}
	for _, m := range s.Markers {
		taken[m.Name] = 1
	}
	for _, row := range rows {
		marker := row.Marker()
		marker.Name, marker.At = unique(taken, row.Name, ""), geom.Local(row.At, s.Origin)
		s.Markers = append(s.Markers, marker)
	}
	onGround(s, s.Markers[len(s.Markers)-len(rows):], rows)
	marked := s.Markers
	leaves, err := leavesOf(s)
	if err != nil {
		source.Warnf(source.File.Place(), "%v", err)
	}
	for _, l := range leaves {
		foot := l.box.Centre().Flat().At(l.box.Min.Y)
		if !slices.ContainsFunc(marked, func(m scene.Marker) bool { return m.Extras["kind"] == Door && m.At.Dist(foot) < sameDoor }) {
			marker := scene.PlaceOf(unique(taken, l.name, ""), Door, l.building)
			marker.At = foot
			s.Markers = append(s.Markers, marker)
		}
	}
	return nil
}

// onGround puts the markers that have no height on the lowest surface that looks up at their spot.
func onGround(s *scene.Scene, markers []scene.Marker, rows []Row) {
	if !slices.ContainsFunc(rows, func(r Row) bool { return r.Level }) {
		return
	}
	solids, box := scene.NewBVH(s, scene.Solid), s.Bounds()
	for i := range markers {
		if !rows[i].Level {
			continue
		}
		from := markers[i].At.Flat().At(box.Min.Y - 1)
		markers[i].At.Y = box.Min.Y
		if hit, ok := solids.Cast(from, geom.Vec3{Y: 1}, box.Size().Y+2); ok {
			markers[i].At.Y = from.Y + hit.Distance
		}
	}
}

// leaf is one door: all that is named as one and lies together, such as its frame, its panel and its handle.
type leaf struct {
	name, building string
	box            geom.Box
}

// leavesOf joins each mesh's triangles among themselves first, since a level has far more doors than a mesh has.
func leavesOf(s *scene.Scene) (leaves []leaf, err error) {
	for i := range s.Meshes {
		m := &s.Meshes[i]
		building, isDoor := buildingOf(m.Name)
		if !isDoor {
			continue
		}
		var own []leaf
		name := scene.Untagged(m.Name)
		for t := 0; t < m.Triangles() && len(own) <= limit.MeshDoors.Most(); t++ {
			a, b, c := m.Triangle(t)
			own = join(own, leaf{name, building, geom.EmptyBox().With(a).With(b).With(c)})
		}
		for _, piece := range own {
			leaves = join(leaves, piece)
		}
		if len(leaves) > limit.MeshDoors.Most() {
			return leaves, limit.MeshDoors.Passed("the rest are no places, so rename those that need not be")
		}
	}
	return leaves, nil
}

// join adds a piece, and makes one leaf of it and those that it touches. That leaf has the first's name.
func join(leaves []leaf, piece leaf) []leaf {
	place := len(leaves)
	for i := len(leaves) - 1; i >= 0; i-- {
		if touch(leaves[i].box, piece.box) {
			piece, place = leaf{leaves[i].name, leaves[i].building, leaves[i].box.Union(piece.box)}, i
			leaves = slices.Delete(leaves, i, i+1)
		}
	}
	return slices.Insert(leaves, place, piece)
}

func touch(a, b geom.Box) bool {
	const gap = 0.1 // metres
	return b.Min.X-a.Max.X < gap && a.Min.X-b.Max.X < gap && b.Min.Z-a.Max.Z < gap && a.Min.Z-b.Max.Z < gap &&
		b.Min.Y-a.Max.Y < gap && a.Min.Y-b.Max.Y < gap
}

// buildingOf returns what a door's name says besides that it is one: "306" for "Door_306.001". "Outdoor" is no door.
func buildingOf(name string) (building string, isDoor bool) {
	rest := doorWord.ReplaceAllStringFunc(copyNumber.ReplaceAllString(scene.Untagged(name), ""), func(word string) string {
		if (word[0] == 'i' || word[0] == 'I' || word[0] == 'o' || word[0] == 'O') && !strings.Contains(word[1:], "Door") {
			return word
		}
		isDoor = true
		return word[:strings.Index(strings.ToLower(word), "door")] + " "
	})
	return strings.Trim(strings.Join(strings.Fields(strings.ReplaceAll(rest, "_", " ")), " "), " -.:/"), isDoor
}
