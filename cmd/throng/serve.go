package main

import (
	"strings"
	"sync/atomic"

	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/server"
)

type serveCommand struct {
	World string `arg:"" optional:"" help:"${world} Default: town."`
	cli.ServeFlags
	TLSCert string `name:"tls-cert" and:"tls" placeholder:"FILE" help:"A certificate chain in PEM, to serve wss:// and https://. A renewed one is taken up as it runs."`
	TLSKey  string `name:"tls-key" and:"tls" placeholder:"FILE" help:"The certificate's key, in PEM."`
}

func (serveCommand) Help() string {
	return `It bakes whatever is stale, prints its address, and serves /ws, /healthz and /metrics until Ctrl-C.
Saving any of the world's files reloads it. With --json, the log is JSON too.

Examples:

	throng serve
	throng serve my-world --variant packed --seed 7 --at 10:55
	THRONG_TOKEN=secret throng serve level.glb --listen 0.0.0.0:7777`
}

func (c *serveCommand) Run(s *invocation) error {
	s.UntilSignal()
	options := c.Options(c.World)
	options.TLSCert, options.TLSKey = c.TLSCert, c.TLSKey
	options.Logger = cli.NewLogger(s.Err, s.json)
	var serving atomic.Bool // from then on, standard error is the log's alone
	options.Progress = func(stage string, done, total int) {
		if !s.json && !serving.Load() {
			s.progress.Update(stage, done, total)
		}
	}
	listener, err := server.Listen(string(c.Listen), options)
	if err != nil {
		return err
	}
	defer listener.Close()
	running, err := server.New(s.ctx, options)
	serving.Store(true)
	s.progress.Close()
	if err != nil {
		return err
	}
	s.Serving()
	url := "ws://" + listener.Addr().String() + "/ws"
	if c.TLSCert != "" {
		url = "wss" + strings.TrimPrefix(url, "ws")
	}
	if err := s.PrintAddress(s.json, url); err != nil {
		running.Close()
		return err
	}
	return running.Serve(s.ctx, listener)
}
