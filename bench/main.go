//go:build unix

// Bench measures Throng beside Recast and Detour, and at scale. Run it with make bench, on an idle machine.
//
// It prints a table and writes the same figures as JSON. docs/performance.md says what each one means.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/atomicfile"
)

// bench is one run.
type bench struct {
	peer    *peer
	quick   bool
	data    string // the folder of third-party files
	figures map[string]float64
}

type part struct {
	name  string
	quick bool
	run   func(*bench)
}

var parts = []part{
	{"campus", false, (*bench).campus}, // first, as a child process counts its parent's memory as its own
	{"bake", true, (*bench).bakes},
	{"route", true, (*bench).routes},
	{"crowd", true, (*bench).crowds},
	{"threads", false, (*bench).threads},
	{"scale", false, (*bench).scale},
	{"burst", false, (*bench).burst},
	{"players", false, (*bench).players},
	{"wire", false, (*bench).wire},
	{"detail", false, (*bench).detail},
}

func main() {
	b := &bench{figures: map[string]float64{}}
	driver := flag.String("driver", "bin/detour", "the peer's program")
	out := flag.String("out", "bench/results.json", "where to write the figures")
	only := flag.String("only", "", "the parts to run, with commas between")
	clients := flag.String("clients", "", "be the players of the server at this URL, and nothing else")
	profile := flag.String("profile", "", "a file for a profile of the processor's time")
	flag.BoolVar(&b.quick, "quick", false, "only the three ratios, from less work")
	flag.StringVar(&b.data, "data", "", "the folder of third-party levels and maps")
	if flag.Parse(); *clients != "" {
		playAt(*clients)
		return
	}
	names := strings.FieldsFunc(*only, func(r rune) bool { return r == ',' })
	for _, name := range names {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			check(fmt.Errorf("there is no part %q; docs/performance.md lists them", name))
		}
	}
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	b.peer = startPeer(*driver)
	defer b.peer.stop()
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, p := range parts {
		if slices.Contains(names, p.name) || len(names) == 0 && (p.quick || !b.quick) {
			p.run(b)
			debug.FreeOSMemory()
		}
	}
	check(atomicfile.WriteBytes(*out, append(must(json.MarshalIndent(b.figures, "", "  ")), '\n')))
	fmt.Printf("\nWrote %d figures to %s\n", len(b.figures), *out)
}

// heading starts a part of the table, with the names of its columns.
func heading(title string, columns ...string) {
	fmt.Printf("\n%-58s", title)
	for _, name := range columns {
		fmt.Printf("%12s", name)
	}
	fmt.Println()
}

// row prints and keeps a figure of ours, and the peer's if there is one.
func (b *bench) row(key, label string, values ...float64) {
	fmt.Printf("  %-56s", label)
	for i, v := range values {
		b.figures[[]string{"", "peer_"}[i]+key] = v
		if v >= 1000 {
			fmt.Printf("%12.0f", v)
		} else {
			fmt.Printf("%12.3g", v)
		}
	}
	fmt.Println()
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
