package main

import (
	"testing"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/study/report"
)

func TestReportJoinsTheRunsOfSeveralCommands(t *testing.T) {
	inHall(t)
	throng(t, cli.Done, "simulate", ".", "--out", "here", "--fps", "0")
	holds(t, read(t, "here/report.html"), "one seed", "There is no replay", "Peak density")
	throng(t, cli.Done, "simulate", ".", "--out", "there", "--seeds", "2", "--for", "2s")

	out, log := throng(t, cli.Done, "report", "here", "there", "--out", "both/hall.html")
	holds(t, out, "wrote both/hall.html", "both/hall-files")
	holds(t, log, "warning", "“base” differ in their inputs")
	holds(t, read(t, "both/hall.html"), "2 runs of 1 variant", "differ in their inputs", "base, seed 2", "unfinished")
	if written := result[report.Written](t, cli.Done, "report", "here/base/1", "--out", "one.html"); written.Runs != 1 || len(written.Files) == 0 {
		t.Errorf("got %+v", written)
	}

	_, log = throng(t, cli.Failed, "report", "here", "nowhere", "--out", "none.html")
	holds(t, log, "nowhere: there is no such folder")
	throng(t, cli.Usage, "report", "here")
	throng(t, cli.Usage, "report", "--out", "none.html")
	throng(t, cli.Usage, "report", "", "--out", "none.html")
}
