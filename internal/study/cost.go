package study

import (
	"io"
	"path/filepath"
	"time"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/internal/study/record"
)

// step makes the next tick, and times it if anybody is on a trip. Nothing in the run's folder depends on that time.
func (r *run) step(steps *sim.Coaster) *sim.Frame {
	if len(r.trips) == 0 {
		return steps.Next()
	}
	began := time.Now()
	f := steps.Next()
	took, minute := time.Since(began), float64(r.tick/(60*perSecond)*60)
	if n := len(r.costs); n == 0 || r.costs[n-1].Seconds != minute {
		r.costs = append(r.costs, record.Cost{Seconds: minute, Threads: r.Workers})
	}
	c := &r.costs[len(r.costs)-1]
	c.Ticks, c.Steps, c.Milliseconds = c.Ticks+1, c.Steps+len(f.People), c.Milliseconds+took.Seconds()*1000
	return f
}

// writeCosts replaces those of an older run in the same folder, or removes them.
func (r *run) writeCosts(b *atomicfile.Batch, runFolder string) error {
	path := filepath.Join(record.CostFile(runFolder))
	if len(r.costs) == 0 {
		b.Remove(path)
		return nil
	}
	return b.Write(path, func(w io.Writer) error {
		table := record.NewTable[record.Cost](w)
		for _, c := range r.costs {
			table.Add(c)
		}
		return table.Flush()
	})
}
