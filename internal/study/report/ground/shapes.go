package ground

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"gonum.org/v1/plot/vg"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
)

var (
	placeKey  = chart.Key{Label: "Place", Style: chart.Style{Stroke: chart.RGB(0x7b8594), Width: 0.8, Dashes: []vg.Length{2, 2}}}
	exitKey   = chart.Key{Label: "Exit", Style: chart.Style{Fill: chart.Faded(chart.RGB(0x12a150), 0.3), Stroke: chart.RGB(0x0d7a3d), Width: 1.2}}
	refugeKey = chart.Key{Label: "Refuge", Style: chart.Style{Fill: chart.Faded(chart.RGB(0x0aa5b5), 0.08), Stroke: chart.RGB(0x077581), Width: 1.4}}
	areaKey   = chart.Key{Label: "Measuring area", Style: chart.Style{Stroke: chart.RGB(0x1f5fd0), Width: 1.2, Dashes: []vg.Length{5, 3}}}
	lineKey   = chart.Key{Label: "Measuring line", Style: chart.Style{Stroke: chart.RGB(0xb0209b), Width: 2.2}}
)

func isExit(s record.Shape) bool { return s.Kind == "exit" }

func isRefuge(s record.Shape) bool { return s.Kind == record.Refuge }

// Shapes returns a layer for each kind of named thing on a floor, and their labels, the most needed first.
// Places other than exits and refuges are left out unless asked for.
func (p *Plan) Shapes(floor int, places bool) (layers []Layer, labels []Label) {
	add := func(key chart.Key, shapes []record.Shape, wanted func(record.Shape) bool, paths func(record.Shape) []orb.LineString) {
		layer := Layer{Key: key}
		for _, s := range shapes {
			if own := paths(s); wanted(s) && slices.Contains(s.Floors, floor) && len(own) > 0 {
				layer.Paths = append(layer.Paths, own...)
				if s.Kind != "crossing" { // a town has so many that their names would hide it
					labels = append(labels, Label{chart.Key{Label: s.Name, Style: key.Style}, orb.MultiLineString(own).Bound()})
				}
			}
		}
		if len(layer.Paths) > 0 {
			layers = append(layers, layer)
		}
	}
	all := func(record.Shape) bool { return true }
	add(lineKey, p.Lines, all, strokes)
	add(areaKey, p.Areas, all, rings)
	add(exitKey, p.Places, isExit, rings)
	add(refugeKey, p.Places, isRefuge, rings)
	add(placeKey, p.Places, func(s record.Shape) bool { return places && !isExit(s) && !isRefuge(s) }, rings)
	return layers, labels
}

// Outlines returns those of the places with some names.
func (p *Plan) Outlines(names []string) (all []orb.LineString) {
	for _, s := range p.Places {
		if slices.Contains(names, s.Name) {
			all = append(all, rings(s)...)
		}
	}
	return all
}

func strokes(s record.Shape) (lines []orb.LineString) {
	for _, corners := range s.Rings {
		if len(corners) > 1 {
			lines = append(lines, path(corners))
		}
	}
	return lines
}

// rings closes a shape's rings, and turns its holes against its outlines.
func rings(s record.Shape) []orb.LineString {
	lines := strokes(s)
	for i, line := range lines {
		if line[0] != line[len(line)-1] {
			lines[i] = append(line, line[0])
		}
	}
	for i, line := range lines {
		others := slices.Concat(lines[:i], lines[i+1:])
		if inside(others, line[0]) != (orb.Ring(line).Orientation() == orb.CW) {
			line.Reverse()
		}
	}
	return lines
}

func inside(rings []orb.LineString, at orb.Point) (in bool) {
	for _, ring := range rings {
		in = in != planar.RingContains(orb.Ring(ring), at)
	}
	return in
}

// landmark is a named shape of one floor.
type landmark struct {
	record.Shape
	rings []orb.LineString
	bound orb.Bound
}

// landmarksOf returns a floor's places and measuring areas, the smallest first.
func landmarksOf(plan *record.Plan, floor int) (all []landmark) {
	for _, s := range slices.Concat(plan.Places, plan.Areas) {
		if own := rings(s); len(own) > 0 && slices.Contains(s.Floors, floor) {
			all = append(all, landmark{s, own, orb.MultiLineString(own).Bound()})
		}
	}
	slices.SortStableFunc(all, func(a, b landmark) int { return cmp.Compare(planar.Area(a.bound), planar.Area(b.bound)) })
	return all
}

// Describe says where a point on a floor is: in the smallest named area that holds it, and how far from the nearest exit.
func (p *Plan) Describe(floor int, at orb.Point) string {
	var parts []string
	exit, nearest := "", math.Inf(1)
	for _, l := range p.landmarks[floor] {
		if l.bound.Contains(at) && inside(l.rings, at) {
			if isExit(l.Shape) {
				return "in the exit " + l.Name
			}
			if parts == nil {
				parts = append(parts, "in "+l.Name)
			}
		} else if isExit(l.Shape) {
			if distance := planar.DistanceFrom(orb.MultiLineString(l.rings), at); distance < nearest {
				exit, nearest = l.Name, distance
			}
		}
	}
	if exit != "" {
		parts = append(parts, chart.Number(nearest, 1)+" m from the exit "+exit)
	}
	return strings.Join(parts, ", ")
}
