package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress shows how far the stages of some work have come: as a bar on a terminal,
// and elsewhere as a line at each stage's start and every few seconds after.
type Progress struct {
	to       io.Writer
	terminal bool

	mutex sync.Mutex
	stage string
	bar   *progressbar.ProgressBar
	shown time.Time
}

// NewProgress returns a display that writes to w.
func NewProgress(w io.Writer) *Progress {
	return &Progress{to: w, terminal: isTerminal(w)}
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// Update shows that so much of a stage of a bake is done.
func (p *Progress) Update(stage string, done, total int) { p.Show("baking "+stage, done, total) }

// Show shows that so much of a stage is done. At the total, the bar is cleared.
func (p *Progress) Show(stage string, done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if stage != p.stage {
		p.clear()
		p.stage, p.shown = stage, time.Time{}
	}
	switch {
	case !p.terminal:
		p.line(done, total)
	case done < total:
		p.draw(done, total)
	default:
		p.clear()
	}
}

func (p *Progress) line(done, total int) {
	const interval = 5 * time.Second
	switch {
	case p.shown.IsZero():
		fmt.Fprintf(p.to, "%s\n", p.stage)
	case time.Since(p.shown) >= interval && done < total:
		fmt.Fprintf(p.to, "%s: %d%%\n", p.stage, 100*int64(done)/int64(total))
	default:
		return
	}
	p.shown = time.Now()
}

func (p *Progress) draw(done, total int) {
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.to), progressbar.OptionSetDescription(p.stage),
			progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	if p.bar.GetMax() != total {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop the work
}

// Close clears the bar of a stage that did not finish.
func (p *Progress) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.clear()
	p.stage = ""
}

func (p *Progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
