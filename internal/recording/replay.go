package recording

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/build"
	"github.com/throng-crowd/throng/internal/sim"
)

// Result is what a replay reached.
type Result struct {
	World    string   `json:"world"`
	Ticks    uint32   `json:"ticks"`
	Seconds  float64  `json:"seconds"` // of world time
	Reloads  int      `json:"reloads"`
	Hash     Hash     `json:"hash"`     // of the state after the last tick
	Checked  uint32   `json:"checked"`  // the last tick whose state was recorded, and found the same
	Complete bool     `json:"complete"` // the server stopped in good order
	Warnings []string `json:"warnings,omitempty"`
}

// player is a replay under way.
type player struct {
	Result
	workers int
	header  header
	shelf   shelf

	sim      *sim.Sim
	frame    *sim.Frame
	editions uint32
	reloads  map[uint32]*sim.Reload // that a tick may yet take in
	hasher   hasher

	due   *sim.Inputs     // of a tick that waits for its deeds
	deeds []behavior.Deed // that the tick has yet to repeat
}

// Replay runs a recording on that many goroutines, or one a core for zero. It is an error if the state
// ever differs from the recorded one. A file that is cut short is run as far as it goes.
func Replay(ctx context.Context, file io.Reader, workers int) (*Result, error) {
	records, err := openRecords(file)
	if err != nil {
		return nil, err
	}
	return play(ctx, records, workers)
}

func play(ctx context.Context, records *records, workers int) (*Result, error) {
	p := &player{workers: workers, reloads: map[uint32]*sim.Reload{}, shelf: shelf{contents: map[string][]byte{}}}
	defer p.close()
	for !p.Complete {
		rec, err := records.next()
		if errors.Is(err, errCut) {
			break
		}
		if err != nil {
			return nil, p.damaged(err)
		}
		if err = p.take(ctx, rec); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, err
		}
	}
	return p.finish()
}

func (p *player) close() {
	if p.sim != nil {
		p.sim.Close()
	}
}

func (p *player) take(ctx context.Context, rec record) error {
	switch begun := p.header.Build != ""; {
	case rec.kind == headerRecord && !begun:
		return p.takeHeader(rec.body)
	case rec.kind == fileRecord && begun:
		p.shelf.contents[hashOf(rec.body)] = append([]byte{}, rec.body...)
	case rec.kind == editionRecord && begun:
		return p.takeEdition(ctx, rec.body)
	case rec.kind == tickRecord && p.sim != nil && p.due == nil:
		return p.takeTick(rec.body)
	case rec.kind == deedsRecord && p.due != nil:
		return p.takeDeeds(rec.body)
	case rec.kind == stateRecord && p.frame != nil && len(rec.body) == 8:
		return p.check(Hash(binary.LittleEndian.Uint64(rec.body)))
	case rec.kind == endRecord:
		p.Complete = true
	default:
		return p.damaged(fmt.Errorf("a record of kind %q is out of place", rec.kind))
	}
	return nil
}

func (p *player) takeHeader(body []byte) error {
	h := &p.header
	if json.Unmarshal(body, h) != nil || h.Build == "" {
		return p.damaged(errors.New("its header makes no sense"))
	}
	if inputs, _ := inputShape(); inputs != h.Inputs {
		return p.differs(errors.New("its ticks take other inputs than this build's"))
	}
	return nil
}

func (p *player) takeEdition(ctx context.Context, body []byte) error {
	var m manifest
	if json.Unmarshal(body, &m) != nil {
		return p.damaged(errors.New("the list of a world's files makes no sense"))
	}
	w, level, err := p.shelf.open(ctx, m, p.workers)
	switch {
	case err != nil:
	case p.editions == 0:
		p.World = w.Name
		if p.sim, err = sim.New(w, level, sim.Options{Workers: p.workers}); err == nil {
			p.sim.SetFunctions(behavior.Repeating(p.header.Actions, p.header.Conditions, &p.deeds))
		}
	default:
		p.reloads[p.editions], err = sim.Prepare(w, level)
	}
	if p.editions++; err != nil {
		return p.differs(fmt.Errorf("the world cannot be loaded as it was recorded:\n%w", err))
	}
	return nil
}

func (p *player) takeTick(body []byte) error {
	t, err := decode[tick](body)
	if err != nil || !credible(&t.Inputs) {
		return p.damaged(errInputs)
	}
	if t.Edition != 0 {
		if t.Inputs.Reload = p.reloads[t.Edition]; t.Inputs.Reload == nil {
			return p.damaged(errors.New("a reload is missing"))
		}
		maps.DeleteFunc(p.reloads, func(n uint32, _ *sim.Reload) bool { return n <= t.Edition })
		p.Reloads++
	}
	if p.due = &t.Inputs; !p.header.hasGame() {
		p.step()
	}
	return nil
}

func (p *player) takeDeeds(body []byte) (err error) {
	if p.deeds, err = decode[[]behavior.Deed](body); err != nil {
		return p.damaged(err)
	}
	p.step()
	return nil
}

func (p *player) step() {
	p.frame = p.sim.Step(*p.due)
	p.Ticks, p.due = p.frame.Tick, nil
}

func (p *player) check(recorded Hash) error {
	if hash := p.hasher.of(p.frame); hash != recorded {
		return p.differs(fmt.Errorf("the replay has gone another way between ticks %d and %d: its state is %v, and the recorded one %v", p.Checked, p.Ticks, hash, recorded))
	}
	p.Checked = p.Ticks
	return nil
}

func (p *player) finish() (*Result, error) {
	if p.frame == nil {
		return nil, errors.New("the recording ends before its first tick, so there is nothing to replay")
	}
	p.Seconds, p.Hash = float64(p.Ticks)/(1/sim.TickSeconds), p.hasher.of(p.frame)
	if !p.Complete {
		p.warn("the recording has no end: its server was killed, is still running, or could not write it")
	}
	if p.header.Build != build.Exactly() {
		p.warn(p.builds())
	}
	if changed := p.shelf.changed(); len(changed) > 0 {
		p.warn("the world on disk has changed since, and the recording's own copy was used: " + strings.Join(changed, ", "))
	}
	return &p.Result, nil
}

func (p *player) warn(text string) { p.Warnings = append(p.Warnings, text) }

func (p *player) builds() string {
	return fmt.Sprintf("it was recorded by %q, and this is %q", p.header.Build, build.Exactly())
}

// differs adds the likeliest cause to a difference between the run and its replay.
func (p *player) differs(err error) error {
	if p.header.Build == build.Exactly() {
		return err
	}
	return fmt.Errorf("%w\n%s; replay it with the build that made it", err, p.builds())
}

func (p *player) damaged(err error) error {
	return fmt.Errorf("the recording is damaged after tick %d: %w; copy it again from where it was made", p.Ticks, withoutPath(err))
}
