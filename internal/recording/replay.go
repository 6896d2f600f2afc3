package recording

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/internal/bake"
	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/world"
)

// player is a replay under way.
type player struct {
	Result
	workers int
	header  header
	shelf   shelf

	tickLayout, deedsLayout layout
	rebaked                 string // says that a level has baked otherwise than it did, if one has

	sim      *sim.Sim
	frame    *sim.Frame
	editions uint32
	reloads  map[uint32]reload // that a tick may yet take in
	shift    geom.Vec3         // see [reload]
	hasher   hasher

	due   *sim.Inputs     // of a tick that waits for its deeds
	deeds []behavior.Deed // that the tick has yet to repeat
}

// reload is an edition, laid out.
type reload struct {
	*sim.Reload
	shift geom.Vec3 // from the origin that this build gives the level to the one that the inputs are relative to
}

// Replay runs a recording on that many goroutines, or one a core for zero. If this build made it, a state
// that differs from the recorded one is an error; if another did, a warning. A file that is cut short is run as far as it goes.
func Replay(ctx context.Context, file io.Reader, workers int) (*Result, error) {
	records, err := openRecords(file)
	if err != nil {
		return nil, err
	}
	return play(ctx, records, workers)
}

func newPlayer(workers int) *player {
	return &player{workers: workers, reloads: map[uint32]reload{}, shelf: shelf{contents: map[string][]byte{}}}
}

func play(ctx context.Context, records *records, workers int) (*Result, error) {
	p := newPlayer(workers)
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
	var err error
	if p.tickLayout, p.deedsLayout, err = matchTick(h.Inputs); err != nil {
		return p.unknown(err)
	}
	return nil
}

func (p *player) takeEdition(ctx context.Context, body []byte) error {
	var m manifest
	strict := json.NewDecoder(bytes.NewReader(body))
	strict.DisallowUnknownFields() // an option that was passed over would give another world
	if err := strict.Decode(&m); err != nil {
		return p.unknown(err)
	}
	w, level, err := p.shelf.open(ctx, m, p.workers)
	if err == nil {
		err = p.lay(w, level, geom.Local(r3.Vec{X: m.Origin[0], Y: m.Origin[1], Z: m.Origin[2]}, level.Origin))
	}
	if p.editions++; err != nil {
		return p.withBuilds(fmt.Errorf("the world cannot be loaded as it was recorded:\n%w", err))
	}
	if hashOfBake(level) != m.Bake {
		p.rebaked = fmt.Sprintf("%v bakes to another navmesh, or other spawn points, than it did", w.Level)
		if p.sameBuild() {
			return errors.New(p.rebaked)
		}
	}
	return nil
}

// lay starts the simulation on the first edition, and keeps a later one for its tick.
func (p *player) lay(w *world.World, level *bake.Level, shift geom.Vec3) (err error) {
	if p.editions > 0 {
		prepared, err := sim.Prepare(w, level)
		p.reloads[p.editions] = reload{prepared, shift}
		return err
	}
	p.World, p.shift = cmp.Or(p.shelf.Name, w.Name), shift
	if p.sim, err = sim.New(w, level, sim.Options{Workers: p.workers}); err == nil {
		p.sim.SetFunctions(behavior.Repeating(p.header.Actions, p.header.Conditions, &p.deeds))
	}
	return err
}

func (p *player) takeTick(body []byte) error {
	t, err := decode[tick](body, p.tickLayout)
	if err != nil {
		return p.damaged(errInputs)
	}
	if t.Edition != 0 {
		next := p.reloads[t.Edition]
		if t.Inputs.Reload, p.shift = next.Reload, next.shift; next.Reload == nil {
			return p.damaged(errors.New("a reload is missing"))
		}
		maps.DeleteFunc(p.reloads, func(n uint32, _ reload) bool { return n <= t.Edition })
		p.Reloads++
	}
	if move(&t.Inputs, p.shift); !credible(&t.Inputs) {
		return p.damaged(errInputs)
	}
	if p.due = &t.Inputs; !p.header.hasGame() {
		p.step()
	}
	return nil
}

// move shifts those of the inputs' positions that are relative to the level's origin.
func move(in *sim.Inputs, by geom.Vec3) {
	if by == (geom.Vec3{}) {
		return // adding it would turn −0 into 0
	}
	for i := range in.Cameras {
		in.Cameras[i].Eye = in.Cameras[i].Eye.Add(by)
	}
	for i := range in.Hosted {
		h := &in.Hosted[i]
		h.Feet, h.Eye = h.Feet.Add(by), h.Eye.Add(by)
	}
}

func (p *player) takeDeeds(body []byte) (err error) {
	if p.deeds, err = decode[[]behavior.Deed](body, p.deedsLayout); err != nil {
		return p.damaged(err)
	}
	p.step()
	return nil
}

func (p *player) step() {
	p.frame = p.sim.Step(*p.due)
	p.Ticks, p.due = p.frame.Tick, nil
}
