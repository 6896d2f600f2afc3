//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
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

// ticksRun reads the server's own count from its metrics.
func ticksRun(s *server.Server) float64 {
	page := httptest.NewRecorder()
	s.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "http://127.0.0.1/metrics", nil))
	_, count, _ := strings.Cut(page.Body.String(), "\nthrong_ticks_total ")
	count, _, _ = strings.Cut(count, "\n")
	return must(strconv.ParseFloat(count, 64))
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

	// A server that fell behind would use less of the processor, so its ticks are counted too.
	cores, rate := make(chan float64, 1), make(chan float64, 1)
	go func() {
		const joining, counted = 10 * time.Second, 30 * time.Second
		time.Sleep(joining)
		began, before, tick := time.Now(), processorSeconds(), ticksRun(s)
		time.Sleep(counted)
		cores <- (processorSeconds() - before) / time.Since(began).Seconds()
		rate <- (ticksRun(s) - tick) / time.Since(began).Seconds()
	}()
	var report bots.Report
	clients := exec.Command(must(os.Executable()), "-clients", fmt.Sprint("ws://", listener.Addr(), "/ws"))
	clients.Stderr = os.Stderr
	check(json.Unmarshal(must(clients.Output()), &report))
	b.row("players_cores", "cores that the server uses", <-cores)
	b.row("players_tick_rate", "ticks a second", <-rate)
	b.row("players_joined", "players who joined", float64(report.Joined))
	b.row("players_errors", "kinds of error that they met", float64(len(report.Errors)))
	b.row("players_in_view", "NPCs in view of each", report.InView)
	b.row("players_median_delay_ms", "half of the intents answered within, ms", report.Delay.Median)
	b.row("players_delay_ms", "  99%, joining included", report.Delay.P99)
	b.row("players_ping_ms", "99% of pings, which wait for no tick, within, ms", report.Ping.P99)
	b.row("players_client_cores", "cores that the clients use, on the same machine", (clients.ProcessState.UserTime()+clients.ProcessState.SystemTime()).Seconds()/report.Seconds)
	stop()
	check(<-served)
}
