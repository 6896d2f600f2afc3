package recording

import (
	"errors"
	"fmt"
	"strings"

	"github.com/throng-crowd/throng/internal/build"
	"github.com/throng-crowd/throng/internal/sim"
)

// Result is what a replay reached.
type Result struct {
	World    string   `json:"world"`
	Ticks    uint32   `json:"ticks"`
	Seconds  float64  `json:"seconds"` // of world time
	Reloads  int      `json:"reloads"`
	Hash     Hash     `json:"hash"`              // of the state after the last tick
	Checked  uint32   `json:"checked"`           // the last tick whose state was recorded, and found the same
	Differs  uint32   `json:"differs,omitempty"` // the first whose state was found otherwise, in another build's recording
	Build    string   `json:"build"`             // that recorded it
	Complete bool     `json:"complete"`          // the server stopped in good order
	Warnings []string `json:"warnings,omitempty"`
}

// sameBuild reports whether the replay must reach the recorded hashes.
func (p *player) sameBuild() bool { return p.header.Build == build.Exactly() }

func (p *player) check(recorded Hash) error {
	if p.Differs != 0 {
		return nil
	}
	switch hash := p.hasher.of(p.frame); {
	case hash == recorded:
		p.Checked = p.Ticks
	case p.sameBuild():
		return fmt.Errorf("the replay has gone another way between ticks %d and %d: its state is %v, and the recorded one %v", p.Checked, p.Ticks, hash, recorded)
	default:
		p.Differs = p.Ticks
	}
	return nil
}

func (p *player) finish() (*Result, error) {
	if p.frame == nil {
		return nil, errors.New("the recording ends before its first tick, so there is nothing to replay")
	}
	p.Seconds, p.Hash, p.Build = float64(p.Ticks)/(1/sim.TickSeconds), p.hasher.of(p.frame), p.header.Build
	if !p.Complete {
		p.warn("the recording has no end: its server was killed, is still running, or could not write it")
	}
	switch {
	case p.Differs != 0:
		p.warn("from between ticks %d and %d this is not the recorded run, although it had the recorded world and inputs to the end: "+
			"people move the same only in one build on one platform. To see the very run, use the build that made it; %s", p.Checked, p.Differs, p.builds())
	case !p.sameBuild():
		p.warn("%s", p.builds())
	}
	if p.rebaked != "" {
		p.warn("in this build, %s", p.rebaked)
	}
	if changed := p.shelf.changed(); len(changed) > 0 {
		p.warn("the world on disk has changed since, and the recording's own copy was used: %s", strings.Join(changed, ", "))
	}
	return &p.Result, nil
}

func (p *player) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *player) builds() string {
	return fmt.Sprintf("it was recorded by %q, and this is %q", p.header.Build, build.Exactly())
}

// withBuilds adds the likeliest cause to an error, if another build made the recording.
func (p *player) withBuilds(err error) error {
	if p.sameBuild() {
		return err
	}
	return fmt.Errorf("%w\n%s; replay it with the build that made it", err, p.builds())
}

// unknown is the error for what this build would never have written.
func (p *player) unknown(err error) error {
	if p.sameBuild() {
		return p.damaged(err)
	}
	return fmt.Errorf("the recording holds something that this Throng does not know (%w): %s; update Throng", err, p.builds())
}

func (p *player) damaged(err error) error {
	return fmt.Errorf("the recording is damaged after tick %d: %w; copy it again from where it was made", p.Ticks, withoutPath(err))
}
