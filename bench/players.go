//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/throng-crowd/throng/internal/bots"
	"github.com/throng-crowd/throng/server"
)

const (
	playerCount = 200
	playerRange = 39 // metres, within which the grid town has about 300 people
	playFor     = 45 * time.Second
)

// playAt is the other process of [bench.players], whose work is thus not counted as the server's.
func playAt(url string) {
	report := must(bots.Run(context.Background(), bots.Options{URL: url, Players: playerCount, For: playFor, Range: playerRange}))
	check(json.NewEncoder(os.Stdout).Encode(report))
}

func processorSeconds() float64 {
	var used syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e9
}

// players serves real clients over loopback, in real time.
func (b *bench) players() {
	heading("200 players among 20,000, over loopback")
	t := newTown(20_000, 0)
	s, listener := t.serve(), must(server.Listen("127.0.0.1:0", server.Options{}))
	defer s.Close()
	for range warmUp {
		s.Step()
	}
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()

	cores := make(chan float64)
	go func() {
		const joining, counted = 10 * time.Second, 30 * time.Second
		time.Sleep(joining)
		before := processorSeconds()
		time.Sleep(counted)
		cores <- (processorSeconds() - before) / counted.Seconds()
	}()
	var report bots.Report
	check(json.Unmarshal(must(exec.Command(must(os.Executable()), "-clients", fmt.Sprint("ws://", listener.Addr(), "/ws")).Output()), &report))
	b.row("players_cores", "cores that the server uses", <-cores)
	b.row("players_joined", "players who joined", float64(report.Joined))
	b.row("players_errors", "kinds of error that they met", float64(len(report.Errors)))
	b.row("players_in_view", "NPCs in view of each", report.InView)
	b.row("players_delay_ms", "99% of intents answered within, ms", report.Delay.P99)
	stop()
	check(<-served)
}
