package obj

import (
	"strings"

	"github.com/throng-crowd/throng/internal/diag"
)

const cutShort = "the file is cut short, as by an unfinished export or copy; export it again"

func (r *reader) errCutShort() error { return r.lines.errorf(len(r.lines.words), cutShort) }

func (r *reader) checkText() error {
	text := r.lines.unread
	if strings.Contains(strings.TrimRight(text, "\x00"), "\x00") {
		return r.Errorf("it is not an OBJ file, which is text; export the level as OBJ or glTF 2.0 (.glb)")
	}
	if strings.HasSuffix(text, "\x00\x00") {
		return r.Errorf("its end is blank: %s", cutShort)
	}
	r.lines.unread = strings.TrimSuffix(text, "\x00")
	return nil
}

// checkWhole looks for what is missing. OBJ marks no end, so a cut shows only in vertices that no face uses.
func (r *reader) checkWhole() error {
	switch {
	case len(r.points) == 0 && len(r.groups) == 0:
		return r.Errorf(`it has no vertices or faces ("v" and "f" lines), so it is empty, cut short or not an OBJ file; export the level again`)
	case len(r.groups) == 0 && r.strokes:
		return r.Errorf("it has lines or curves but no faces; convert them to a mesh, and export it again")
	case len(r.groups) == 0:
		return r.Errorf("it has %d vertices but no faces: it is a point cloud, or %s", len(r.points), cutShort)
	}
	used := make([]bool, len(r.points))
	unused := len(used)
	for _, g := range r.groups {
		if int(g.highest) > len(r.points) {
			return diag.Errorf(g.where, "a face uses vertex %d, but there are %d; mend the line, or export the file again", g.highest, len(r.points))
		}
		for _, c := range g.corners {
			if !used[c[0]-1] {
				used[c[0]-1], unused = true, unused-1
			}
		}
	}
	return r.checkEnd(unused, !used[len(used)-1])
}

func (r *reader) checkEnd(unused int, lastUnused bool) error {
	const few, typed = 3, 500 // loose vertices; lines, in a file that may have been written by hand
	loose := unused > few && !r.strokes
	endsInVertices := strings.HasPrefix(r.last, "v") && lastUnused
	switch open := r.lines.unfinished(); {
	case open && loose && (endsInVertices || 50*unused > len(r.points)):
		return r.lines.errorf(len(r.lines.words), "no face uses %d of the %d vertices, and the last line has no end: %s. If it is whole, end that line",
			unused, len(r.points), cutShort)
	case open && r.lines.number > typed:
		r.Warnf(r.File.Place(), "its last line has no end, so it may be cut short; export it again or, if it is whole, end that line")
	case loose && (endsInVertices || 10*unused > len(r.points)):
		r.Warnf(r.File.Place(), "no face uses %d of its %d vertices, so it may be cut short; if part of the level is missing, export it again", unused, len(r.points))
	}
	return nil
}
