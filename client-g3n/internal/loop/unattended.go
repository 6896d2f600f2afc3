package loop

import "time"

const (
	idleFrame = 40 * time.Millisecond
	// Shaders are built, meshes grow and detail settles in the first frames, which are not counted.
	warmFrames = 8
	// The benchmark's two ways take turns, so that a change in the machine's load falls on both.
	rounds      = 4
	roundTime   = 1500 * time.Millisecond
	roundFrames = 2 // at least
)

// follow carries out a plan.
func (p *session) follow(plan Plan, report *Report) error {
	for !p.game.Settled() {
		time.Sleep(idleFrame)
		if err := p.frame(take{unseen: true}); err != nil {
			return err
		}
	}
	err := p.repeat(take{}, warmFrames, 0)
	for err == nil && plan.Walk != nil && !plan.Walk.Done() {
		err = p.frame(take{script: plan.Walk, tally: &report.Tally})
	}
	if err == nil && plan.Benchmark {
		err = p.compare(report)
	}
	if err == nil && plan.Screenshot != "" {
		last := take{save: plan.Screenshot}
		if report.Frames == 0 {
			last.tally = &report.Tally
		}
		err = p.frame(last)
	}
	return err
}

// repeat runs at least so many frames, for at least so long.
func (p *session) repeat(t take, frames int, span time.Duration) (err error) {
	for began := time.Now(); err == nil && (frames > 0 || time.Since(began) < span); frames-- {
		err = p.frame(t)
	}
	return err
}

// compare draws the same view in batches, and with one whole mesh for each person.
func (p *session) compare(report *Report) error {
	report.Tally, report.OneByOne = Tally{}, &Tally{}
	for range rounds {
		for _, t := range []take{{tally: &report.Tally}, {tally: report.OneByOne, oneByOne: true}} {
			if err := p.frame(take{oneByOne: t.oneByOne}); err != nil {
				return err
			}
			if err := p.repeat(t, roundFrames, roundTime); err != nil {
				return err
			}
		}
	}
	report.Speedup = report.FPS / report.OneByOne.FPS
	return p.repeat(take{}, 1, 0)
}
