package report

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// trackCost is what a track takes on the page besides its steps, counted in positions.
const trackCost = 5

// stepsPerSecond is how many of a run's walker-steps one person takes in a second.
const stepsPerSecond = 20

// tape reads a run's trajectories, and keeps about so many positions of them.
func (s *study) tape(r *run, positions int) (page.Tape, error) {
	var before record.Moment
	personSeconds := 0.0
	err := rows(s, r, record.TimelineFile, func(m record.Moment) {
		personSeconds += max(0, m.Seconds-before.Seconds) * float64(max(m.Present, before.Present))
		before = m
	})
	if err != nil {
		return page.Tape{}, err
	}
	personSeconds = max(personSeconds, float64(r.Steps)/stepsPerSecond) // the timeline leaves out those in refuges
	t := taper{Tape: newTape(r, personSeconds, positions), run: r, room: 2 * positions, open: map[uint32]*track{}}
	err = record.Samples(s.ctx, r.folder, t.add)
	for _, track := range t.open {
		t.close(track)
	}
	return t.Tape, err
}

// newTape saves room first by longer steps, while they still show how people walk, and then by showing fewer people.
func newTape(r *run, personSeconds float64, positions int) page.Tape {
	const shortestStep, mostSteps, fewestSteps = 0.2, 10_000, 300
	const grain = 0.02 // metres
	step := max(shortestStep, r.Seconds/mostSteps)
	step = max(step, min(personSeconds/max(1, float64(positions-trackCost*r.People)), max(1, r.Seconds/fewestSteps)))
	t := page.Tape{
		Seconds: r.Seconds, FPS: r.FPS, Empties: r.Ended == record.EndedEmpty, Events: []page.Event{},
		Stride: int(min(max(1, math.Ceil(step*r.FPS-1e-9)), math.MaxInt32)),
		Grain:  int(max(1, grain*page.Units/r.plan.Side())),
		Tracks: make([][][]int32, len(r.plan.Floors)),
	}
	needed := personSeconds*r.FPS/float64(t.Stride) + float64(trackCost*r.People)
	t.OneIn = int(min(max(1, math.Ceil(needed/float64(positions))), math.MaxInt32))
	t.Metres = float64(t.Grain) * r.plan.Side() / page.Units
	for floor := range t.Tracks {
		t.Tracks[floor] = [][]int32{}
	}
	for _, e := range r.Events {
		t.Events = append(t.Events, page.Event(e))
	}
	return t
}

// taper fills a tape from samples.
type taper struct {
	page.Tape
	run  *run
	room int // positions that may still be kept, whatever the timeline led us to expect
	open map[uint32]*track
}

// track is somebody's stay on one floor, so far.
type track struct {
	floor, index int // in the tape
	last         record.Sample
	kept         int   // the frame of the last position in the tape
	x, y         int32 // and that position
}

func (t *taper) add(sample record.Sample) {
	// IDs are given out in patterns, such as by turns to each entrance; the hash breaks them.
	const golden = 0x9e3779b1
	if uint64(sample.ID*golden)*uint64(t.OneIn)>>32 != 0 || t.room <= 0 {
		return
	}
	floor, tr := t.run.plan.FloorAt(sample.Z), t.open[sample.ID]
	if tr == nil || tr.floor != floor || tr.last.Frame+1 != sample.Frame {
		if tr != nil {
			t.close(tr)
		}
		tr = &track{floor: floor, index: len(t.Tracks[floor]), kept: -1}
		t.Tracks[floor] = append(t.Tracks[floor], []int32{int32(sample.Frame), 0})
		t.open[sample.ID], t.room = tr, t.room-trackCost
	}
	if tr.last = sample; tr.kept < 0 || sample.Frame%t.Stride == 0 {
		t.keep(tr)
	}
}

func (t *taper) keep(tr *track) {
	across, down := page.Place(t.run.plan, orb.Point{tr.last.X, tr.last.Y})
	x, y := int32((across+t.Grain/2)/t.Grain), int32((down+t.Grain/2)/t.Grain)
	numbers := &t.Tracks[tr.floor][tr.index]
	*numbers = append(*numbers, x-tr.x, y-tr.y)
	tr.x, tr.y, tr.kept = x, y, tr.last.Frame
	t.room--
}

func (t *taper) close(tr *track) {
	if tr.kept != tr.last.Frame {
		t.keep(tr)
	}
	t.Tracks[tr.floor][tr.index][1] = int32(tr.last.Frame)
}
