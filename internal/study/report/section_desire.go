package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/throng-crowd/throng/internal/study/desire"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

var (
	shortestKey = chart.Key{Label: "Shortest route", Style: chart.Style{Stroke: chart.RGB(0x7f9cbd), Width: 1.6}}
	offPathKey  = chart.Key{Label: "Where it is off the paths", Style: chart.Style{Stroke: chart.RGB(0xeba23a), Width: 1.6}}
	linkKey     = chart.Key{Label: "Missing link, by rank", Style: chart.Style{Stroke: chart.RGB(0xb3123c), Width: 3.2}}
)

// desireSection holds the first variant's shortest routes against the paths of its map.
func desireSection(s *study) ([]page.Block, error) {
	const mostLinks = 10
	v := s.variants[0]
	r := v.runs[0]
	if v.travels == nil || r.plan.Plan.Map == nil {
		return nil, nil
	}
	lines, err := s.desireLines(r)
	if err != nil || len(lines) == 0 {
		return nil, err
	}
	found, err := desire.Find(s.ctx, r.plan.Paving(), lines, mostLinks)
	if err != nil {
		return nil, err
	}
	lines = lines[:found.Lines]
	keys := slices.Concat([]chart.Key{shortestKey, offPathKey, linkKey}, v.travels.view.GroundKeys())
	blocks := []page.Block{
		page.Text("The shortest route of each trip over any ground that can be walked on, against the paths that there are."),
		page.Legend(keys), page.Gallery{Columns: 1, Figures: []page.Figure{s.mapFigure("Desire lines", s.floorTitle(v, 0), v.desireMap(lines, found), keys)}},
	}
	trips := 0
	for _, l := range lines {
		trips += l.Trips
	}
	note := page.Note(fmt.Sprintf("This is for the %s most walked pairs of places in “%s”, seed %d: %s of its %s. "+
		"A link’s saving is against walking on mapped paths, squares and minor roads, if it alone were laid, so savings do not add up. "+
		"The simulated walkers may cut across there already. A path that the map lacks also shows as a missing link: look at the ground first.",
		whole(len(lines)), v.Label, r.Seed, whole(trips), count(r.Trips, "trip")))
	if len(found.Links) == 0 {
		return append(blocks, page.Text("No new path would shorten a trip by 5 m or more."), note), s.writeLinks(r, nil)
	}
	return append(blocks, page.Heading("Missing links"), linkTable(r, found.Links), note), s.writeLinks(r, found.Links)
}

func (s *study) desireLines(r *run) (lines []desire.Line, err error) {
	sound := true
	err = rows(s, r, record.DesiresFile, func(d record.Desire) {
		route, ok := r.onPlan(d.Route)
		sound, lines = sound && ok && d.Trips > 0, append(lines, desire.Line{Route: route, Trips: d.Trips})
	})
	if err == nil && !sound {
		err = r.damaged(record.DesiresFile, "a route has no trips, or is not on the plan")
	}
	return lines, err
}

func (v *variant) desireMap(lines []desire.Line, found desire.Result) ground.Map {
	shortest, off := weighted{most: 2 * lines[0].Trips}, weighted{most: 2 * lines[0].Trips}
	for _, l := range lines {
		shortest.add(shortestKey, l.Route, l.Trips)
	}
	for _, l := range found.Off {
		off.add(offPathKey, l.Route, l.Trips)
	}
	m, links := v.travelMap(), ground.Layer{Key: linkKey}
	var ranks []ground.Label
	for i, link := range found.Links {
		links.Paths = append(links.Paths, link.Route)
		ranks = append(ranks, ground.Label{Key: chart.Key{Label: "#" + whole(i+1), Style: linkKey.Style}, Beside: middleOf(link.Route).Bound()})
	}
	m.Layers, m.Labels = slices.Concat(shortest.drawn(), off.drawn(), []ground.Layer{links}, m.Layers), append(ranks, m.Labels...)
	return m
}

// middleOf returns the point half way along a line.
func middleOf(line orb.LineString) orb.Point {
	rest := planar.Length(line) / 2
	for i, to := range line[1:] {
		from, metres := line[i], planar.Distance(line[i], to)
		if metres > rest {
			return orb.Point{from[0] + (to[0]-from[0])*rest/metres, from[1] + (to[1]-from[1])*rest/metres}
		}
		rest -= metres
	}
	return line[0]
}

// near words where a link is, by the nearest door or stop in use.
func near(r *run, link desire.Link) string {
	at, least, nearest := middleOf(link.Route), math.Inf(1), &footfall{}
	for _, l := range r.busiest() {
		if metres := planar.Distance(at, l.At); metres < least {
			least, nearest = metres, l
		}
	}
	ways := [...]string{"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"}
	way := ways[int(math.Round(math.Atan2(at[1]-nearest.At[1], at[0]-nearest.At[0])/(math.Pi/4))+8)%8]
	return fmt.Sprintf("%s m %s of %s", chart.Number(least, 0), way, nearest.title())
}

func linkTable(r *run, links []desire.Link) page.Table {
	number := func(text, detail string) page.Cell { return page.Cell{Text: text, Detail: detail, Number: true} }
	table := page.Table{Wordy: true, Header: []page.Cell{
		{Text: "Rank"}, {Text: "Its middle is"}, number("Length", "m"), number("Trips shortened", ""), number("Saved a trip", "m"), number("Saved in all", "m"),
	}}
	for i, link := range links {
		table.Rows = append(table.Rows, []page.Cell{
			{Text: "#" + whole(i+1), Strong: true}, {Text: near(r, link)}, number(chart.Number(link.Metres, 0), ""), number(whole(link.Trips), ""),
			number(chart.Number(link.Saved/float64(link.Trips), 0), ""), number(chart.Number(link.Saved, 0), ""),
		})
	}
	return table
}

func (s *study) writeLinks(r *run, links []desire.Link) error {
	type row struct {
		Rank   int         `csv:"rank"`
		Where  string      `csv:"where"`
		Metres float64     `csv:"metres"`
		Trips  int         `csv:"trips"`
		Saved  float64     `csv:"metres_saved"`
		Route  record.Line `csv:"route"`
	}
	const title = "Missing links"
	err := writeTable(s.files, "missing-links.csv", title, func(add func(row)) error {
		for i, link := range links {
			add(row{i + 1, near(r, link), math.Round(link.Metres), link.Trips, math.Round(link.Saved), record.LineOf(link.Route)})
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.files.features(title, r.plan, func(add func(orb.Geometry, properties)) {
		for i, link := range links {
			add(link.Route, properties{"rank": i + 1, "metres": math.Round(link.Metres), "trips": link.Trips, "metres_saved": math.Round(link.Saved)})
		}
	})
}
