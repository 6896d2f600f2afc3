package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/recording"
)

type replayCommand struct {
	File nameArg `arg:"" help:"A recording, from serve --record."`
	cli.ThreadsFlag
}

func (replayCommand) Help() string {
	return `It runs as fast as it can, from the recording's own copy of the world, and checks its state against
the recorded one every second of world time. The exit status is 1 if they ever differ.
Another build's recording may differ: it is played to its end, with a warning that says from when.

Examples:

	throng serve town --record run.rec
	throng replay run.rec`
}

func (c *replayCommand) Run(s *invocation) error {
	name := files.Find(string(c.File)).String()
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file; check the name and its folder", name)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	result, err := recording.Replay(s.ctx, s.showReading(file), int(c.Threads))
	s.progress.Close()
	if err != nil {
		// The mistakes of a world would otherwise be shown without the words round them.
		if s.ctx.Err() == nil {
			err = diag.Errorf(diag.Place{File: name}, "%v", err)
		}
		return err
	}
	for _, warning := range result.Warnings {
		s.Warn(diag.List{{Place: diag.Place{File: name}, Message: warning, Warning: true}})
	}
	return s.print(result, describeReplay(result))
}

func describeReplay(r *recording.Result) string {
	verdict := "the same as recorded"
	switch {
	case r.Differs != 0:
		verdict = fmt.Sprintf("not as recorded by tick %d: another build made the recording", r.Differs)
	case r.Checked == 0:
		verdict = "not checked: the recording ends before its first hash"
	case r.Checked < r.Ticks:
		verdict = fmt.Sprintf("the same as recorded up to tick %d, which has the last hash", r.Checked)
	}
	return fmt.Sprintf("world    %s\nticks    %d (%g s)\nreloads  %d\nhash     %v, %s\n", r.World, r.Ticks, r.Seconds, r.Reloads, r.Hash, verdict)
}

// shownFile is a file whose reading is shown as progress.
type shownFile struct {
	file       *os.File
	progress   *cli.Progress
	done, size int
}

func (s *invocation) showReading(file *os.File) *shownFile {
	shown := &shownFile{file: file, progress: s.progress}
	if info, err := file.Stat(); err == nil {
		shown.size = int(info.Size())
	}
	return shown
}

func (f *shownFile) Read(p []byte) (int, error) {
	if f.done < f.size {
		f.progress.Show("replaying", f.done, f.size)
	}
	n, err := f.file.Read(p)
	f.done += n
	return n, err
}
