package timetable

import (
	"math"
	"slices"

	"github.com/throng-crowd/throng/internal/config"
)

// Lunch says where and when students eat.
type Lunch struct {
	At    config.Names    `json:"at" short:"true" doc:"The canteens: buildings or places. Each takes the door least out of their way. Default: those tagged \"canteen\"."`
	Meal  config.Duration `json:"meal" doc:"How long the meal takes."`
	From  config.Clock    `json:"from" doc:"The walk to the canteen starts no earlier than this."`
	Until config.Clock    `json:"until" doc:"The walk on from it ends no later than this."`
	Share float64         `json:"share" min:"0" max:"1" doc:"The share of students who eat there if they have the time."`
}

// SetDefaults sets half an hour's meal between 11:00 and 14:00.
func (l *Lunch) SetDefaults() { *l = Lunch{Meal: 1800, From: 11 * 3600, Until: 14 * 3600, Share: 1} }

// opening is the times at which a meal could start, at one canteen in one gap of a day.
type opening struct {
	gap              int // the visit that it comes before
	canteen          Site
	earliest, latest float64
	walking          float64 // seconds, there and on
}

func (p *planner) opening(day []visit, gap int, canteen Site) (o opening, ok bool) {
	from, until := p.Lunch.From.Seconds(), p.Lunch.Until.Seconds()
	var last, next Site
	if gap > 0 {
		last, from = day[gap-1].site, max(from, day[gap-1].end)
	} else {
		last = p.stopFor(canteen)
	}
	if gap < len(day) {
		next, until = day[gap].site, min(until, day[gap].start)
	} else {
		next = p.stopFor(canteen)
	}
	there, on := p.walk(last, canteen), p.walk(canteen, next)
	o = opening{gap, canteen, from + there, until - on - p.Lunch.Meal.Seconds(), there + on}
	return o, o.earliest <= o.latest
}

// preferred returns the meal that somebody would have alone: in the gap that lengthens their day
// least, at the canteen least out of their way.
func (p *planner) preferred(day []visit) (meal visit, ok bool) {
	var best opening
	least := math.Inf(1)
	for gap := range len(day) + 1 {
		for _, canteen := range p.Canteens {
			o, fits := p.opening(day, gap, canteen)
			cost := o.walking
			switch gap {
			case 0:
				cost += day[0].start - o.latest
			case len(day):
				cost += o.earliest + p.Lunch.Meal.Seconds() - day[gap-1].end
			}
			if fits && cost < least {
				best, least, ok = o, cost, true
			}
		}
	}
	start := best.earliest + (best.latest-best.earliest)*draw(p.luck, forMeal, 0)
	if best.gap > 0 && day[best.gap-1].end >= p.Lunch.From.Seconds() { // straight from the lecture
		start = min(best.latest, best.earliest+p.within(p.Linger, forLinger, day[best.gap-1]))
	}
	return visit{best.canteen, ToLunch, -1, start, start + p.Lunch.Meal.Seconds()}, ok
}

// gapFor returns where in a day a meal fits, or −1.
func (p *planner) gapFor(day []visit, meal visit) int {
	const rounding = 1e-6 // seconds
	for gap := range len(day) + 1 {
		if o, ok := p.opening(day, gap, meal.site); ok && meal.start >= o.earliest-rounding && meal.start <= o.latest+rounding {
			return gap
		}
	}
	return -1
}

// addLunches gives a meal to everybody in a circle who has the time. Of the meals that they would
// have alone it takes the one that most can share, and then does the same for the rest.
func (p *planner) addLunches(days [][]visit) {
	if draw(p.luck, forAppetite, 0) >= p.Lunch.Share {
		return
	}
	hungry := make([]*[]visit, len(days))
	for i := range days {
		hungry[i] = &days[i]
	}
	for meal, ok := p.bestShared(hungry); ok; meal, ok = p.bestShared(hungry) {
		hungry = slices.DeleteFunc(hungry, func(day *[]visit) bool {
			gap := p.gapFor(*day, meal)
			if gap >= 0 {
				*day = slices.Insert(*day, gap, meal)
			}
			return gap >= 0
		})
	}
}

func (p *planner) bestShared(days []*[]visit) (best visit, ok bool) {
	most := 0
	for _, day := range days {
		meal, fits := p.preferred(*day)
		guests := 0
		for _, other := range days {
			if fits && p.gapFor(*other, meal) >= 0 {
				guests++
			}
		}
		if guests > most {
			best, most = meal, guests
		}
	}
	return best, most > 0
}
