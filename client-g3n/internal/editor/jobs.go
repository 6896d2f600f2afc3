package editor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/throng-crowd/throng/internal/world"
)

// look reads the files. The server has its own banner for mistakes in them.
func look(_ context.Context, h Host) outcome {
	w, _ := h.World()
	return outcome{world: w}
}

func rebake(c changes) job {
	return func(ctx context.Context, h Host) outcome { return try(ctx, h, c, "Not rebaked") }
}

func try(ctx context.Context, h Host, c changes, orElse string) outcome {
	if err := h.Try(ctx, c.patch()); err != nil {
		return outcome{status: failure(orElse, err)}
	}
	return outcome{status: status{text: "Rebaked."}, baked: true, running: c}
}

// save bakes first, so that no file is left holding a world that does not start.
func save(c changes) job {
	return func(ctx context.Context, h Host) outcome {
		o := try(ctx, h, c, "Not saved")
		if !worthSaving(ctx, o) {
			return o
		}
		w, err := h.World()
		if err == nil {
			w, err = world.Save(w, json.RawMessage(c.patch()))
		}
		if err != nil {
			o.status = failure("Rebaked, but not saved", err)
			return o
		}
		o.world, o.written, o.status = w, c, status{text: fmt.Sprintf("Saved %s.", w.File)}
		if !o.baked {
			return o
		}
		// The files now say what the patch does. Were it left on, it would hide later edits of them.
		if err := h.Try(context.WithoutCancel(ctx), nil); err != nil {
			o.status = failure("Saved, but not reloaded", err)
			return o
		}
		o.running = nil
		return o
	}
}

// worthSaving is also true if the program ends during the bake: the designer has asked for a save, and cannot ask again.
func worthSaving(ctx context.Context, o outcome) bool {
	return o.baked || !o.status.bad && context.Cause(ctx) == errLeaving
}

// saveAs writes a new world with the changes, for a bundled world or a bare level.
func saveAs(c changes, from *world.World, folder string) job {
	return func(ctx context.Context, h Host) outcome {
		o := try(ctx, h, c, "Not saved")
		if !worthSaving(ctx, o) {
			return o
		}
		if err := writeWorld(from, folder, c); err != nil {
			o.status = failure("Rebaked, but not saved", err)
			return o
		}
		o.status.text = fmt.Sprintf("Saved %s. This window still runs the original; open the new world with: client-g3n %s", filepath.Join(folder, world.FileName), folder)
		o.copied = c
		return o
	}
}

func writeWorld(from *world.World, folder string, c changes) error {
	source := from.Name
	if from.Bare() {
		source = from.File.String()
	}
	if _, _, err := world.Init(source, folder); err != nil || len(c) == 0 {
		return err
	}
	w, err := world.Load(filepath.Join(folder, world.FileName), world.Options{Variant: from.Variant})
	if err == nil {
		_, err = world.Save(w, json.RawMessage(c.patch()))
	}
	return err
}

// failure words an error. A place within the unsaved changes is in no file that could be opened, so it is left out.
func failure(what string, err error) status {
	if errors.Is(err, context.Canceled) {
		return status{text: what + ": cancelled."}
	}
	lines := []string{what + ":"}
	for _, p := range world.Problems(err) {
		switch {
		case p.Warning:
		case p.File == "" || strings.HasSuffix(p.File, "(unsaved changes)"):
			lines = append(lines, p.Message)
		default:
			lines = append(lines, p.Place.String()+": "+p.Message)
		}
	}
	return status{text: strings.Join(lines, "\n"), bad: true}
}
