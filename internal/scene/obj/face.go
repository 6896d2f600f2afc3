package obj

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/limit"
	"github.com/throng-crowd/throng/internal/scene"
)

// owner is what faces belong to.
type owner struct{ object, group, material string }

// corner holds a point's, a texture coordinate's and a normal's numbers, from one. Zero is none.
type corner [3]int32

type group struct {
	owner
	corners []corner
	sizes   []int32 // of each face

	// A face may come before its vertices, so the highest number is checked at the end.
	highest int32
	where   diag.Place
}

func (r *reader) face() error {
	l := r.lines
	if len(l.words) < 3 && !l.unfinished() {
		r.Warnf(l.place(len(l.words)), "a face with fewer than three corners is left out; delete it")
		return nil
	}
	if len(l.words) < 3 {
		return r.errCutShort()
	}
	if err := limit.FaceCorners.Check(float64(len(l.words)), "export the file with its faces triangulated"); err != nil {
		return l.errorf(0, "%v", err)
	}
	if r.triangles += len(l.words) - 2; r.triangles > limit.Triangles.Most() {
		return l.errorf(0, "%v", limit.Triangles.Passed("simplify the level"))
	}
	if len(r.groups) > limit.Meshes.Most() {
		return l.errorf(0, "%v", limit.Meshes.Passed("join some of its objects"))
	}
	g := r.byOwner[r.current]
	if g == nil {
		g = &group{owner: r.current}
		r.byOwner[r.current], r.groups = g, append(r.groups, g)
	}
	for word := range l.words {
		c, err := r.corner(word)
		if err != nil {
			return err
		}
		if int(c[0]) > len(r.points) && c[0] > g.highest {
			g.highest, g.where = c[0], l.place(word)
		}
		g.corners = append(g.corners, c)
	}
	g.sizes = append(g.sizes, int32(len(l.words)))
	if last := len(l.words) - 1; l.unfinished() && strings.Count(l.words[last], "/") < strings.Count(l.words[0], "/") {
		return r.errCutShort()
	}
	return nil
}

func (r *reader) corner(word int) (c corner, err error) {
	text, _, _ := strings.Cut(r.lines.words[word], "#")
	for i, count := range [3]int{len(r.points), len(r.uvs), len(r.normals)} {
		var part string
		if part, text, _ = strings.Cut(text, "/"); part == "" && i > 0 {
			continue
		}
		n, err := strconv.ParseInt(part, 10, 32)
		switch {
		case err != nil:
			return c, r.lines.errorf(word, "%q is not a corner such as 7, 7/2 or 7/2/5; mend the line, or export the file again", r.lines.words[word])
		case i == 0 && n == 0:
			return c, r.lines.errorf(word, "there is no vertex 0, as OBJ counts from 1; add one to every index")
		case i == 0 && int(-n) > count:
			return c, r.lines.errorf(word, "vertex %d counts back past the first of %d; mend the line, or export the file again", n, count)
		case n < 0:
			n = max(0, n+int64(count)+1)
		}
		c[i] = int32(n)
	}
	return c, nil
}

func (r *reader) draft(rules *scene.Rules) *scene.Draft {
	d := &scene.Draft{}
	for _, g := range r.groups {
		markup := r.markupOf(g.owner, rules)
		if markup.Ignored() {
			continue
		}
		part := r.part(g)
		part.Name, part.Material = cmp.Or(g.object, g.group), r.library.use(g.material)
		markup.Apply(&part.Mesh)
		d.Parts = append(d.Parts, part)
	}
	d.Materials = r.library.used
	return d
}

func (r *reader) markupOf(o owner, rules *scene.Rules) (m scene.Markup) {
	// One g statement may put faces in several groups, but names with spaces are as common.
	names := slices.Compact(append([]string{o.object, o.group}, strings.Fields(o.group)...))
	for _, name := range names {
		tags, err := scene.MarkupOfName(name)
		if err != nil {
			r.Warnf(r.File.Place(), "the markup of %q is passed over: %v", name, err)
		}
		m = tags.Over(m)
	}
	return rules.For(names...).Over(rules.For(o.material).Over(m))
}

// part makes a mesh of a group's faces. It has normals if every corner has one, and texture coordinates if any has.
func (r *reader) part(g *group) (part scene.Part) {
	hasUV := func(c corner) bool { return c[1] > 0 && int(c[1]) <= len(r.uvs) }
	lacksNormal := func(c corner) bool {
		return c[2] == 0 || int(c[2]) > len(r.normals) || r.normals[c[2]-1] == geom.Vec3{}
	}
	textured, smooth := slices.ContainsFunc(g.corners, hasUV), !slices.ContainsFunc(g.corners, lacksNormal)
	numbers := map[corner]uint32{}
	vertex := func(c corner) uint32 {
		number, known := numbers[c]
		if known {
			return number
		}
		number = uint32(len(part.Points))
		numbers[c], part.Points = number, append(part.Points, r.points[c[0]-1])
		if r.colours != nil {
			part.Colors = append(part.Colors, r.colours[c[0]-1])
		}
		if hasUV(c) {
			part.UVs = append(part.UVs, r.uvs[c[1]-1])
		} else if textured {
			part.UVs = append(part.UVs, [2]float32{})
		}
		if smooth {
			part.Normals = append(part.Normals, r.normals[c[2]-1])
		}
		return number
	}
	var cutter cutter
	var outline []r3.Vec
	rest := g.corners
	for _, size := range g.sizes {
		outline = outline[:0]
		for _, c := range rest[:size] {
			outline = append(outline, r.points[c[0]-1])
		}
		for _, i := range cutter.cut(outline) {
			part.Indices = append(part.Indices, vertex(rest[i]))
		}
		rest = rest[size:]
	}
	return part
}
