package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/config"
	"github.com/throng-crowd/throng/internal/crowd"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/place"
)

type leave struct {
	Place    string          `json:"place" doc:"The name, tag or kind of the places to leave by."`
	Pick     string          `json:"pick" enum:"quickest,nearest,random" doc:"Which to take, unless one is assigned: by distance and the queue in sight; the nearest on foot; or any."`
	Within   *float64        `json:"within" above:"0" doc:"Consider only those this near in a straight line, metres. Default: any distance."`
	Patience config.Duration `json:"patience" doc:"How much queueing people accept, on average, to keep to the exit that they chose."`
	Wait     Span            `json:"wait" doc:"How long it waits there for players to look away, before it fails as seen: seconds, or [least, most]."`
}

// SetDefaults sets what the action gets when it says nothing.
func (a *leave) SetDefaults() {
	*a = leave{Place: place.Exit, Pick: "quickest", Patience: 120, Wait: Span{3, 6}}
}

func (a *leave) compile(c *compiler, at diag.Scope, _ *state) task {
	task := &leaving{a, c.placesAt(at.In("place"), a.Place)}
	c.openDoorways(task.places)
	return task
}

type leaving struct {
	*leave
	places []int32
}

func (l *leaving) start(t *thought) result {
	if t.memory.place == none || !t.leadsOut(t.memory.place) {
		if outcome := l.choose(t); outcome != running {
			return outcome
		}
	}
	t.headFor(t.memory.place)
	return l.update(t)
}

// choose picks among the thinker's assigned exits, or among all if none of those can be used.
func (l *leaving) choose(t *thought) result {
	b := l.poll(t, t.assignedExits())
	if t.memory.bound = b.outcome == running; !t.memory.bound {
		b = l.poll(t, l.places)
	}
	t.memory.place, t.memory.shunned, t.memory.news = none, none, false
	if b.outcome == running {
		t.memory.place = b.place
	}
	return b.outcome
}

func (l *leaving) poll(t *thought, places []int32) ballot {
	b := (&Choice{Pick: l.Pick}).ballot(t)
	for _, i := range places {
		if !slices.Contains(l.places, i) || !l.inRange(t, i) {
			continue
		}
		if metres, ok := t.distanceFrom(i, t.at); ok {
			b.offer(i, 0, t.at, metres, 0, true)
		} else if b.outcome == missing {
			b.outcome = unreachable
		}
	}
	return b
}

func (l *leaving) inRange(t *thought, i int32) bool {
	return l.Within == nil || float64(t.place(i).Distance(t.at.Pos)) <= *l.Within
}

func (t *thought) assignedExits() []int32 {
	if t.assigned.Value() == "" {
		return nil
	}
	return t.places.Find(t.assigned.Value())
}

func (t *thought) headFor(exit int32) {
	way := &t.doorways[exit]
	t.memory.place = exit
	t.walkTo(way.points[0], way.within)
	t.intent.To = t.exits.of[exit].to
}

// nearsThreshold reports whether somebody so many metres from their doorway may be through it by their next thought.
func (t *thought) nearsThreshold(metres float32) bool {
	return metres < t.doorways[t.memory.place].depth+t.intent.Speed*(thinkEvery+2)/TicksPerSecond
}

func (l *leaving) update(t *thought) result {
	for range 2 { // the end of an advised route is news too
		if t.memory.news {
			if outcome := l.afterNews(t); outcome != running {
				return outcome
			}
		}
		if t.followAdvice() {
			return t.progress()
		}
	}
	if t.progress() != done && !t.place(t.memory.place).Contains(t.at.Pos) {
		return l.walk(t)
	}
	if slices.Contains(t.standing.Closed, t.memory.place) { // its next look shows it that
		return running
	}
	if t.memory.resume == 0 {
		t.memory.resume = t.tick + 1 + l.Wait.draw(&t.dice.actions)
	} else if t.tick >= t.memory.resume {
		return seen
	}
	t.departBy(t.memory.place)
	return running
}

// afterNews chooses again, unless the thinker has given up the nearest exit for one that is still open.
func (l *leaving) afterNews(t *thought) result {
	t.memory.news = false
	if keeps := t.memory.shunned != none || l.Pick == "random" && t.assigned.Value() == ""; !keeps || !t.leadsOut(t.memory.place) {
		if outcome := l.choose(t); outcome != running {
			return outcome
		}
	}
	t.headFor(t.memory.place)
	return running
}

func (l *leaving) walk(t *thought) result {
	metres, ok := t.distanceFrom(t.memory.place, t.at)
	if !ok {
		return unreachable
	}
	if t.nearsThreshold(metres) {
		t.wakeAt(t.tick + 1)
	} else if l.Pick == "quickest" && len(l.places) > 1 && !t.memory.bound {
		l.reconsider(t, metres)
	}
	if t.status == crowd.Stuck && !t.exits.of[t.memory.place].flows(t.tick) {
		return stuck
	}
	return running
}

// depart asks to be taken out of the level. If the body is still there at its next thought, it was seen.
func (t *thought) depart() { t.departBy(none) }

func (t *thought) departBy(exit int32) {
	t.leaving = true
	t.queue(func(r *Runner, e *effect) { r.report.Leavers = append(r.report.Leavers, Leaver{e.slot, e.place}) }, effect{place: exit})
}
