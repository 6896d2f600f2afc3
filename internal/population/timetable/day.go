package timetable

import (
	"math"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/rng"
)

// Habits are how students spend the time round their lectures.
type Habits struct {
	Early   behavior.Span `json:"early" doc:"How long before a lecture each means to be at its door: a time, or [least, most]."`
	Linger  behavior.Span `json:"linger" doc:"How long after a lecture each comes out, unless that would make them late."`
	Lunch   Lunch         `json:"lunch" doc:"Where and when they eat."`
	Gaps    Gaps          `json:"gaps" doc:"Where they spend free time between lectures."`
	Friends Friends       `json:"friends" doc:"Who walks and lunches together."`
}

// SetDefaults sets what students do when nothing is said.
func (h *Habits) SetDefaults() {
	*h = Habits{Early: behavior.Span{Least: 120, Most: 720}, Linger: behavior.Span{Most: 240}}
	h.Lunch.SetDefaults()
	h.Gaps.SetDefaults()
	h.Friends.SetDefaults()
}

// Gaps says where free time is spent.
type Gaps struct {
	At    config.Names    `json:"at" short:"true" doc:"Buildings or places to spend a long gap in; each takes the one least out of their way. Default: none."`
	Least config.Duration `json:"least" doc:"The shortest stay there that is worth the walk."`
	Wait  string          `json:"wait" enum:"last,next" doc:"In which building any other gap is spent: that of the last lecture or meal, or of the next lecture."`
}

// SetDefaults has students stay where they are.
func (g *Gaps) SetDefaults() { *g = Gaps{Least: 1800, Wait: "last"} }

// Site is the caller's number for a door or a stop.
type Site = int32

// Stop is where students come onto the campus.
type Stop struct {
	Site   Site
	Name   string
	Weight float64
}

// Campus is where a day is spent.
type Campus struct {
	Habits
	Lectures []Lecture
	Doors    []Site // by lecture
	Stops    []Stop // if none has a weight, each student takes the nearest
	Canteens []Site
	Lounges  []Site // for long gaps
	Metres   func(from, to Site) float64
}

// Purpose is why a trip is made.
type Purpose uint8

// The purposes.
const (
	ToLecture Purpose = iota
	ToLunch
	ToGap
	ToHome
)

// String returns the purpose in a word.
func (p Purpose) String() string { return [...]string{"lecture", "lunch", "gap", "home"}[p] }

// Trip is one walk. Its times are seconds since midnight.
type Trip struct {
	From, To Site
	Purpose  Purpose
	Lecture  int32 // that it leads to, or −1
	Depart   float64
	Due      float64 // when the lecture or the meal starts; zero for other trips
}

// visit is a time spent at a site.
type visit struct {
	site       Site
	purpose    Purpose
	lecture    int32
	start, end float64
}

// planner plans for one circle. Friends draw the same numbers and reckon with the slowest's pace,
// so those who have the same way to go set out at the same moment.
type planner struct {
	*Campus
	luck  rng.Stream
	speed float64
	stop  Site // or −1 for the nearest
}

// Plan returns the trips of each student in a circle.
func (c *Campus) Plan(students []Student, circle []int) [][]Trip {
	p := planner{Campus: c, luck: students[circle[0]].Luck, speed: math.Inf(1)}
	p.stop = p.drawStop()
	days := make([][]visit, len(circle))
	for i, student := range circle {
		p.speed = min(p.speed, students[student].Speed)
		for _, seat := range students[student].Seats {
			l := &c.Lectures[seat.Lecture]
			days[i] = append(days[i], visit{c.Doors[seat.Lecture], ToLecture, int32(seat.Lecture), l.Start, l.End})
		}
	}
	p.addLunches(days)
	trips := make([][]Trip, len(circle))
	for i, day := range days {
		trips[i] = p.link(day)
	}
	return trips
}

// drawStop runs a race of exponential times, so that a new stop only takes people from the others.
func (p *planner) drawStop() Site {
	chosen, least := Site(-1), math.Inf(1)
	for _, stop := range p.Stops {
		if time := -math.Log(1-draw(p.luck.Sub(rng.Key(stop.Name)), forStop, 0)) / stop.Weight; stop.Weight > 0 && time < least {
			chosen, least = stop.Site, time
		}
	}
	return chosen
}

// stopFor returns the stop by which they come to a site, or go home from it.
func (p *planner) stopFor(site Site) Site {
	if p.stop >= 0 {
		return p.stop
	}
	nearest := p.Stops[0].Site
	for _, stop := range p.Stops[1:] {
		if p.Metres(stop.Site, site) < p.Metres(nearest, site) {
			nearest = stop.Site
		}
	}
	return nearest
}

func (p *planner) walk(from, to Site) float64 { return p.Metres(from, to) / p.speed }

func (p *planner) within(span behavior.Span, purpose int, v visit) float64 {
	return span.Least + (span.Most-span.Least)*draw(p.luck, purpose, int(v.lecture))
}

// out returns when they would come out after a visit, if nothing pressed.
func (p *planner) out(v visit) float64 {
	if v.purpose != ToLecture {
		return v.end
	}
	return v.end + p.within(p.Linger, forLinger, v)
}

// link returns the trips from a stop, through the visits, to a stop. Two visits at one door need none.
func (p *planner) link(day []visit) (trips []Trip) {
	add := func(from Site, to visit, depart float64) {
		if from != to.site {
			trips = append(trips, Trip{from, to.site, to.purpose, to.lecture, depart, to.start})
		}
	}
	stop := p.stopFor(day[0].site)
	add(stop, day[0], max(0, p.inGoodTime(stop, day[0])))
	for i, next := range day[1:] {
		last := day[i]
		depart := p.inGoodTime(last.site, next)
		if lounge, ok := p.lounge(last, next); ok {
			add(last.site, visit{site: lounge, purpose: ToGap, lecture: -1}, p.out(last))
			add(lounge, next, p.inGoodTime(lounge, next))
			continue
		} else if p.Gaps.Wait == "next" && next.purpose == ToLecture {
			depart = 0
		}
		latest := max(last.end, next.start-p.walk(last.site, next.site))
		add(last.site, next, min(max(depart, p.out(last)), latest))
	}
	last := day[len(day)-1]
	add(last.site, visit{site: p.stopFor(last.site), purpose: ToHome, lecture: -1}, p.out(last))
	return trips
}

// inGoodTime returns when to set out for a visit.
func (p *planner) inGoodTime(from Site, to visit) float64 {
	depart := to.start - p.walk(from, to.site)
	if to.purpose == ToLecture {
		depart -= p.within(p.Early, forEarly, to)
	}
	return depart
}

// lounge returns the one in which they could stay longest between two visits, if that is long enough.
func (p *planner) lounge(last, next visit) (best Site, ok bool) {
	longest := p.Gaps.Least.Seconds()
	for _, site := range p.Lounges {
		if stay := p.inGoodTime(site, next) - p.out(last) - p.walk(last.site, site); stay > longest {
			best, longest, ok = site, stay, true
		}
	}
	return best, ok
}
