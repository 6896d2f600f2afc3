// Package atomicfile writes files whole or not at all.
//
// [Write] replaces one file, and [Together] several that belong with each other. The new contents go to
// hidden drafts beside their places, and take those only once all are on the disk. So a failure, or
// [Abandon], leaves what was there before, and neither drafts nor the folders that were made for them.
package atomicfile

import (
	"cmp"
	"io"
	"sync"
)

// Write replaces the file at path with what fill writes, making its folder if need be.
// A reader, or a crash, sees the old contents or the new and nothing between.
func Write(path string, fill func(io.Writer) error) error {
	return Together(func(b *Batch) error { return b.Write(path, fill) })
}

// WriteBytes is [Write] for contents that are already in memory.
func WriteBytes(path string, data []byte) error {
	return Together(func(b *Batch) error { return b.WriteBytes(path, data) })
}

// Together makes the changes that stage asks for, in that order, unless stage or any write fails.
func Together(stage func(*Batch) error) error {
	var b Batch
	defer b.discard()
	if err := stage(&b); err != nil {
		return err
	}
	return b.commit()
}

// Batch is changes that have yet to be made. Its methods are safe for concurrent use.
type Batch struct {
	mutex   sync.Mutex
	changes []change
}

// change puts a draft at a path, or, with none, removes what is there.
type change struct {
	path  string
	draft *draft
}

// Create begins a file that may be written until the batch ends. An error in writing fails the batch.
func (b *Batch) Create(path string) (io.Writer, error) {
	d, err := b.create(path)
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Write stages a file with what fill writes.
func (b *Batch) Write(path string, fill func(io.Writer) error) error {
	d, err := b.create(path)
	if err != nil {
		return err
	}
	d.fail(fill(d))
	return d.close()
}

// WriteBytes stages a file whose contents are already in memory.
func (b *Batch) WriteBytes(path string, data []byte) error {
	return b.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Remove stages the removal of a file, if there is one.
func (b *Batch) Remove(path string) { b.add(change{path: path}) }

func (b *Batch) create(path string) (*draft, error) {
	d, err := newDraft(path)
	if err == nil {
		b.add(change{d.target, d})
	}
	return d, err
}

func (b *Batch) add(c change) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.changes = append(b.changes, c)
}

func (b *Batch) commit() error {
	for _, c := range b.changes {
		if c.draft == nil {
			continue
		}
		if err := cmp.Or(c.draft.close(), cannotWrite(c.draft.path, replaceable(c.path))); err != nil {
			return err
		}
	}
	return unfinished.apply(b.changes)
}

func (b *Batch) discard() {
	for _, c := range b.changes {
		if c.draft != nil {
			unfinished.discard(c.draft.file)
		}
	}
}
