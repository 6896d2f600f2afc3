//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
)

// campus runs the command as a planner would, bake and report included, with nothing cached.
func (b *bench) campus() {
	heading("The Neuenheim day, 10,000 students")
	if _, ok := b.find("osm", "neuenheim-merged.osm.pbf"); !ok {
		return
	}
	folder := must(os.MkdirTemp("", "throng-bench"))
	defer os.RemoveAll(folder)
	check(os.CopyFS(folder, os.DirFS("examples/neuenheim")))
	check(os.RemoveAll(filepath.Join(folder, "data")))
	check(os.RemoveAll(filepath.Join(folder, "baked")))
	for _, part := range []string{"osm", "campus"} {
		check(os.CopyFS(filepath.Join(folder, "data", part), os.DirFS(filepath.Join(b.data, part))))
	}
	simulate := exec.Command("bin/throng", "simulate", folder, "--variant", "students-10000", "--fps", "0", "--out", filepath.Join(folder, "out"))
	simulate.Env = append(os.Environ(), "THRONG_CACHE="+filepath.Join(folder, "cache"))
	var day times
	day.take(func() {
		if said, err := simulate.CombinedOutput(); err != nil {
			check(fmt.Errorf("simulating %s: %w\n%s", folder, err, said))
		}
	})
	var summary struct {
		Steps float64 `json:"walker_steps"`
	}
	check(json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "out", "students-10000", "1", "summary.json"))), &summary))
	peak := float64(simulate.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	b.row("campus_s", "seconds", day[0])
	b.row("campus_mb", "most memory, MB", peak)
	b.row("campus_steps", "walker-steps", summary.Steps)
}
