package editor

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// editable reports whether there are settings to change.
func (e *Editor) editable() bool { return e.form.world != nil }

// ready reports whether a bake can begin.
func (e *Editor) ready() bool { return e.editable() && !e.bench.busy() }

// baked reports whether the running world has a setting as the form shows it.
func (e *Editor) baked(p keyPath) bool { return e.form.changes[p] == e.form.running[p] }

func (e *Editor) change(p keyPath, value string) {
	e.form.set(p, value)
	e.bench.status = status{}
}

// edit begins typing over a field, or takes its next choice.
func (e *Editor) edit(f *field) {
	value, _ := e.form.value(f)
	switch why := e.form.locked(f); {
	case why != "":
		e.bench.status = status{text: why, bad: true}
	case f.role == remover:
		e.form.toggle(f)
	case f.role == adder:
		e.entry = newEntry(f, "")
	case len(f.choices) > 0:
		e.change(f.path, f.toJSON(f.choices[(slices.Index(f.choices, shown(value))+1)%len(f.choices)]))
	default:
		e.entry = newEntry(f, shown(value))
	}
}

// commit ends the typing, unless there is a mistake in it.
func (e *Editor) commit() (ok bool) {
	f, typed := e.entry.field, string(e.entry.text)
	if f == nil {
		return e.saveAs(typed)
	}
	if err := e.form.accept(f, typed); err != nil {
		e.bench.status = status{text: err.Error(), bad: true}
		return false
	}
	e.entry, e.bench.status = nil, status{}
	return true
}

func (e *Editor) rebake() {
	if e.ready() {
		e.bench.start("Rebaking", rebake(maps.Clone(e.form.changes)))
	}
}

// revert goes back to the files.
func (e *Editor) revert() {
	if !e.ready() {
		return
	}
	e.form.layOut(nil)
	if e.form.changes, e.bench.status = nil, (status{}); len(e.form.running) > 0 {
		e.rebake()
	}
}

func (e *Editor) save() {
	switch {
	case !e.ready():
	case e.entry != nil:
		e.commit()
	case e.form.world.Savable() != nil:
		e.entry, e.bare, e.bench.status = newEntry(nil, "my-"+e.form.world.Name), false, status{}
	case len(e.form.changes) == 0:
		e.revert()
		e.bench.status = status{text: "Nothing has changed."}
	default:
		e.bench.start("Saving", save(maps.Clone(e.form.changes)))
	}
}

func (e *Editor) saveAs(folder string) (ok bool) {
	if folder = expanded(folder); folder == "" || !e.ready() {
		return false
	}
	e.entry = nil
	e.bench.start("Saving", saveAs(maps.Clone(e.form.changes), e.form.world, folder))
	return true
}

// expanded returns a folder's name as a shell would take it.
func expanded(folder string) string {
	folder = strings.TrimSpace(folder)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(folder, "~/") {
		return filepath.Join(home, folder[2:])
	}
	return folder
}

// collect takes up what the bench has finished. What was typed meanwhile stays.
func (e *Editor) collect() {
	if e.bench == nil {
		return
	}
	o, f := e.bench.poll(), &e.form
	if o.baked {
		f.running = o.running
	}
	if o.copied != nil {
		f.copied = o.copied
	}
	maps.DeleteFunc(f.changes, func(p keyPath, value string) bool { return o.written[p] == value })
	if o.world != nil {
		f.load(o.world)
	}
}
