package recording

import (
	"cmp"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/throng-crowd/throng/internal/behavior"
	"github.com/throng-crowd/throng/internal/build"
	"github.com/throng-crowd/throng/internal/sim"
)

const (
	hashPeriod  = 20       // ticks between hashes of the state
	mostWaiting = 64 << 20 // bytes that may wait for the disk; then the recording ends
)

// Recorder writes a recording. [Recorder.Before] and [Recorder.After] are for the tick's goroutine:
// they wait for no disk, and allocate nothing once warm. If the disk fails or falls too far behind,
// the recording ends there, the log says so, and the world runs on.
type Recorder struct {
	name    string
	header  header
	game    behavior.Functions // which note their deeds
	log     *slog.Logger
	wake    chan struct{}
	stopped chan struct{}

	// The tick's own.
	tick   tick
	deeds  []behavior.Deed
	body   []byte
	hasher hasher
	frame  *sim.Frame // the last

	mu      sync.Mutex
	waiting []byte
	most    int
	failure error

	disk     sync.Mutex
	file     io.WriteCloser
	stream   *flate.Writer
	copied   map[string]bool // files, by hash
	editions uint32
}

// Create starts a recording of a world that has yet to take its first tick.
func Create(name string, first *Edition, game behavior.Functions, log *slog.Logger) (*Recorder, error) {
	file, kept, err := createFile(name)
	if err != nil {
		return nil, err
	}
	r, err := start(name, file, first, game, log)
	if err != nil {
		undoCreate(name, kept)
	} else if kept != "" {
		log.Info("the last recording was moved aside", "file", kept)
	}
	return r, err
}

func start(name string, file io.WriteCloser, first *Edition, game behavior.Functions, log *slog.Logger) (*Recorder, error) {
	inputs, err := shape(tickType)
	if err != nil {
		panic(err)
	}
	r := &Recorder{
		name: name, log: log, file: file, copied: map[string]bool{}, most: mostWaiting,
		wake: make(chan struct{}, 1), stopped: make(chan struct{}), waiting: make([]byte, 0, 64<<10),
	}
	r.game = game.Noting(&r.deeds)
	r.header = header{
		Build: build.Exactly(), Inputs: inputs,
		Actions: slices.Sorted(maps.Keys(game.Actions)), Conditions: slices.Sorted(maps.Keys(game.Conditions)),
	}
	r.stream, _ = flate.NewWriter(file, flate.BestSpeed) // fails only for a bad level
	_, err = fmt.Fprintf(file, "%s%d\n", magic, Version)
	r.fail(err)
	r.write(jsonRecord(headerRecord, r.header))
	if r.Add(first); r.Err() != nil {
		file.Close()
		return nil, r.Err()
	}
	go r.keepWriting()
	return r, nil
}

// Functions returns the game's, as the simulation must call them for their deeds to be recorded.
func (r *Recorder) Functions() behavior.Functions { return r.game }

func jsonRecord(kind byte, value any) []byte {
	body, _ := json.Marshal(value) // of strings and finite numbers
	return record{kind, body}.appendTo(nil)
}

// Add writes an edition, lets go of its files, and returns its number for [Recorder.Before]. It waits for the disk.
// Give it each one that was loaded, in order, whether or not a tick will take it in.
func (r *Recorder) Add(e *Edition) uint32 {
	r.disk.Lock()
	defer r.disk.Unlock()
	for _, hash := range slices.Sorted(maps.Keys(e.contents)) {
		if !r.copied[hash] {
			r.copied[hash] = true
			r.write(record{fileRecord, e.contents[hash]}.appendTo(nil))
		}
	}
	e.contents = nil
	r.write(jsonRecord(editionRecord, e.manifest))
	r.editions++
	return r.editions - 1
}

// Before takes a tick's inputs, and the number of the edition that their reload is of, if they have one.
func (r *Recorder) Before(in sim.Inputs, edition uint32) {
	r.tick = tick{edition, in}
	r.body = appendValue(r.body[:0], reflect.ValueOf(&r.tick).Elem())
	r.tick = tick{}
	r.post(record{tickRecord, r.body})
}

// After takes the tick's frame, which must stay valid until the next.
func (r *Recorder) After(f *sim.Frame) {
	if r.header.hasGame() {
		r.body = appendValue(r.body[:0], reflect.ValueOf(&r.deeds).Elem())
		r.deeds = r.deeds[:0]
		r.post(record{deedsRecord, r.body})
	}
	if r.frame = f; f.Tick%hashPeriod == 0 {
		r.postState()
	}
}

func (r *Recorder) postState() Hash {
	hash := r.hasher.of(r.frame)
	r.body = binary.LittleEndian.AppendUint64(r.body[:0], uint64(hash))
	r.post(record{stateRecord, r.body})
	return hash
}

func (r *Recorder) post(rec record) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure == nil && len(r.waiting) > r.most {
		r.failure = fmt.Errorf("%s: the disk cannot keep up; record on a faster one", r.name)
	}
	if r.failure == nil {
		r.waiting = rec.appendTo(r.waiting)
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Recorder) keepWriting() {
	defer close(r.stopped)
	batch := make([]byte, 0, 64<<10)
	for range r.wake {
		r.mu.Lock()
		batch, r.waiting = r.waiting, batch[:0]
		r.mu.Unlock()
		r.disk.Lock()
		r.write(batch)
		r.disk.Unlock()
		if err := r.Err(); err != nil {
			r.log.Error("the recording ends here; the world runs on", "why", err)
			return
		}
	}
}

// write needs the disk's lock. Once the stream has failed it writes no more, so the file has no gaps.
func (r *Recorder) write(data []byte) {
	if len(data) > 0 {
		_, err := r.stream.Write(data)
		r.fail(cmp.Or(err, r.stream.Flush()))
	}
}

func (r *Recorder) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil && r.failure == nil {
		r.failure = cannotWrite(r.name, err)
	}
}

// Err returns why the recording ended early, if it did.
func (r *Recorder) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

// Close ends the recording once the last tick has run, and logs the hash that a replay must reach.
func (r *Recorder) Close() error {
	var (
		ticks uint32
		hash  Hash
	)
	if r.frame != nil {
		ticks, hash = r.frame.Tick, r.postState()
	}
	r.post(record{kind: endRecord})
	close(r.wake)
	<-r.stopped
	r.disk.Lock()
	defer r.disk.Unlock()
	r.fail(cmp.Or(r.stream.Close(), r.file.Close()))
	if err := r.Err(); err != nil {
		return fmt.Errorf("the recording is not whole: %w", err)
	}
	r.log.Info("recorded", "file", r.name, "ticks", ticks, "hash", hash.String())
	return nil
}
