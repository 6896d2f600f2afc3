package signs

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"

	"github.com/throng-crowd/throng/client-g3n/internal/hud"
	"github.com/throng-crowd/throng/client-g3n/internal/people"
	"github.com/throng-crowd/throng/client-g3n/internal/sketch"
	"github.com/throng-crowd/throng/client-g3n/internal/view"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/protocol"
)

const (
	badgeRadius = 0.085 // metres
	leastBadge  = 3.5   // points on the screen, and likewise
	mostBadge   = 9
	tieWidth    = 0.8 // points to either side
	mostCharted = 300 // links on the minimap; more would hide the plan
)

// known are the moods of the built-in behaviours. Each has a shape too, for eyes that cannot tell the colours apart.
var known = []hud.Entry{
	{Label: "normal", Shape: hud.Disc, Color: color.NRGBA{120, 225, 130, 255}},
	{Label: "anxious", Shape: hud.Diamond, Color: color.NRGBA{255, 196, 40, 255}},
	{Label: "endangered", Shape: hud.Triangle, Color: color.NRGBA{255, 64, 56, 255}},
	{Label: people.Fallen, Shape: hud.Cross, Color: color.NRGBA{245, 245, 245, 255}},
}

var relationColors = map[string]color.NRGBA{
	"family": {255, 110, 190, 255}, "friends": {70, 200, 255, 255}, "coworkers": {175, 150, 255, 255}, "help": {255, 255, 255, 255},
}

// Crowd is the moods and links of the people whom the client knows of. The zero value has none.
type Crowd struct {
	world            *protocol.World
	moods, relations []tally
	ties             []tie
}

// tally is a row of the legend. Once somebody has been counted in it, it stays, so that the legend does not flicker.
type tally struct {
	hud.Entry
	count int
	seen  bool
}

type tie struct {
	from, to geom.Vec3
	tint     color.NRGBA
}

func find(tallies []tally, word string) *tally {
	for i := range tallies {
		if tallies[i].Label == word {
			return &tallies[i]
		}
	}
	return nil
}

func (c *Crowd) enter(world *protocol.World) {
	*c = Crowd{world: world}
	for _, e := range known {
		c.moods = append(c.moods, tally{Entry: e})
	}
	for _, mood := range world.Moods {
		if mood != "" && find(c.moods, mood) == nil {
			tint := spareMoods[(len(c.moods)-len(known))%len(spareMoods)]
			c.moods = append(c.moods, tally{Entry: hud.Entry{Label: mood, Shape: hud.Square, Color: tint}})
		}
	}
	for _, word := range world.Relations {
		if word != "" {
			c.relations = append(c.relations, tally{Entry: hud.Entry{Label: word, Shape: hud.Stroke, Color: cmp.Or(relationColors[word], colorOf(word))}})
		}
	}
}

// Update counts the moods, and finds both ends of each link.
func (c *Crowd) Update(world *protocol.World, crowd *people.Crowd) {
	if world != c.world {
		c.enter(world)
	}
	for _, tallies := range [...][]tally{c.moods, c.relations} {
		for i := range tallies {
			tallies[i].count = 0
		}
	}
	c.ties = c.ties[:0]
	for _, p := range crowd.People() {
		if t := c.moodOf(p); t != nil {
			t.count, t.seen = t.count+1, true
		}
		if p.Link == 0 {
			continue
		}
		if t, other := find(c.relations, p.Relation), crowd.Find(p.Link); t != nil && other != nil {
			t.count, t.seen = t.count+1, true
			c.ties = append(c.ties, tie{p.Feet.Lerp(p.Crown(), 0.55), other.Feet.Lerp(other.Crown(), 0.55), t.Color})
		}
	}
}

func (c *Crowd) moodOf(p *people.Person) *tally {
	if p.Mood == "" {
		return nil
	}
	return find(c.moods, p.Mood)
}

// Any reports whether anybody has had a mood or a link.
func (c *Crowd) Any() bool {
	seen := func(t tally) bool { return t.seen }
	return slices.ContainsFunc(c.moods, seen) || slices.ContainsFunc(c.relations, seen)
}

// Color returns the colour of someone's mood, if they have one.
func (c *Crowd) Color(p *people.Person) (tint color.NRGBA, ok bool) {
	if t := c.moodOf(p); t != nil {
		return t.Color, true
	}
	return tint, false
}

// Draw puts a badge over each head and a line along each link, out to the sight distance; zero is no limit.
func (c *Crowd) Draw(crowd *people.Crowd, camera view.Camera, sight float32, into *sketch.Marks) {
	frustum, focal := camera.Frustum(), camera.Focal()
	inSight := func(at geom.Vec3) bool { return sight == 0 || at.Flat().Dist(camera.Eye.Flat()) < sight }
	for _, t := range c.ties {
		if (inSight(t.from) || inSight(t.to)) && frustum.Sphere(t.from.Lerp(t.to, 0.5), t.from.Dist(t.to)/2) {
			t.draw(camera.Eye, focal, into)
		}
	}
	right, up, _ := camera.Axes()
	for _, p := range crowd.People() {
		t := c.moodOf(p)
		if t == nil || !inSight(p.Feet) || !frustum.Sphere(p.Crown(), 1) {
			continue
		}
		point := p.Crown().Dist(camera.Eye) / focal // metres
		radius := min(max(badgeRadius, leastBadge*point), mostBadge*point)
		middle := p.Crown().Add(geom.Vec3{Y: 0.1}).Add(up.Scale(1.4 * radius))
		badge := func(radius float32, tint color.NRGBA) {
			for _, corner := range t.Shape.Triangles() {
				into.Triangles = append(into.Triangles, sketch.Vertex{At: middle.Add(right.Scale(corner.X * radius)).Sub(up.Scale(corner.Y * radius)), Color: tint})
			}
		}
		badge(radius+1.3*point, hud.Glass)
		badge(radius, t.Color)
	}
}

// draw keeps the line about as wide on the screen all along, by pieces that are short where it passes the eye.
func (t tie) draw(eye geom.Vec3, focal float32, into *sketch.Marks) {
	length, way, tint := t.from.Dist(t.to), t.to.Sub(t.from).Unit(), alpha(t.tint, 0.75)
	across := func(at geom.Vec3) geom.Vec3 {
		return way.Cross(at.Sub(eye)).Unit().Scale(tieWidth * at.Dist(eye) / focal)
	}
	for done, a := float32(0), t.from; done < length; {
		done = min(done+max(0.7*a.Dist(eye), 0.5, length/64), length)
		b := t.from.Lerp(t.to, done/length)
		into.Triangle(a.Add(across(a)), b.Add(across(b)), b.Sub(across(b)), tint)
		into.Triangle(a.Add(across(a)), b.Sub(across(b)), a.Sub(across(a)), tint)
		a = b
	}
}

// Chart paints the links on the minimap, where walls do not hide them.
func (c *Crowd) Chart(chart hud.Chart) {
	for _, t := range c.ties[:min(len(c.ties), mostCharted)] {
		chart.Line(t.from.Flat(), t.to.Flat(), 1, alpha(t.tint, 0.35))
	}
}

// Legend appends each mood and relation that has been seen, with how many there are now.
func (c *Crowd) Legend(entries []hud.Entry) []hud.Entry {
	for _, t := range slices.Concat(c.moods, c.relations) {
		if t.seen {
			t.Value = strconv.Itoa(t.count)
			entries = append(entries, t.Entry)
		}
	}
	return entries
}
