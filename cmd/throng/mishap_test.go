//go:build unix

package main

import (
	"bufio"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
)

// tree returns every file and folder under the working one, with its contents.
func tree(t *testing.T) map[string]string {
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(name)
		all[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func unchanged(t *testing.T, before map[string]string, by string) {
	t.Helper()
	if after := tree(t); !maps.Equal(after, before) {
		maps.DeleteFunc(after, func(name, data string) bool { old, was := before[name]; return was && old == data })
		t.Errorf("%s: of %d files and folders there are now %d, with these new or changed: %q", by, len(before), len(tree(t)), slices.Sorted(maps.Keys(after)))
	}
}

func TestAFullDiskLeavesWhatWasThere(t *testing.T) {
	inHall(t)
	throng(t, cli.Done, "simulate", ".", "--out", "runs", "--for", "2s")
	throng(t, cli.Done, "bake", ".", "--light", "off")
	put(t, "run.rec", "throng recording 1\n")
	put(t, "probes.json", "old")
	before := tree(t)
	for line, blocks := range map[string]string{
		"init evacuation-room new/room":                             "16", // only the schema is larger
		"bake . --light off --force":                                "0",
		"export . --light off --for three --out .":                  "1", // the probes fit, since there are none
		"simulate . --out runs":                                     "8",
		"simulate . --out new/runs":                                 "8",
		"report runs --out runs/report.html":                        "8",
		"report runs --out new/report.html":                         "8",
		"validate rimea-1 --max-seeds 1 --out new":                  "0",
		"serve . --listen 127.0.0.1:0 --light off --record run.rec": "0",
	} {
		program := process(t, strings.Fields(line)...)
		cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f "$0" && exec "$@"`, blocks}, program.Args...)...)
		cmd.Env = program.Env
		said, _ := cmd.CombinedOutput()
		if holds(t, string(said), "file too large"); cmd.ProcessState.ExitCode() != cli.Failed || strings.Contains(string(said), ".tmp") {
			t.Errorf("%s: %v, and said: %s", line, cmd.ProcessState, said)
		}
		unchanged(t, before, line)
	}
}

func TestCtrlCLeavesTheLastStudyAsItWas(t *testing.T) {
	inHall(t)
	put(t, "world.json", `{"scene": {"file": "hall.wkt"}}`)
	throng(t, cli.Done, "simulate", ".", "--out", "runs", "--for", "1s")
	before := tree(t)
	cmd := process(t, "simulate", ".", "--out", "runs", "--for", "1000s", "--seeds", "1-500")
	pipe, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	log := bufio.NewReader(pipe)
	first, _ := log.ReadString('\n')
	cmd.Process.Signal(os.Interrupt)
	rest, _ := io.ReadAll(log)
	cmd.Wait()
	if holds(t, first+string(rest), "simulating", "throng: interrupted"); cmd.ProcessState.ExitCode() != cli.Failed {
		t.Error(cmd.ProcessState)
	}
	unchanged(t, before, "Ctrl-C")
}
