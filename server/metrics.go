package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/throng-crowd/throng/internal/gateway"
	"github.com/throng-crowd/throng/internal/sim"
)

// metrics are in a registry of their own, so that a program may run several servers.
type metrics struct {
	handler                 http.Handler
	simulating, publishing  prometheus.Observer
	goodReloads, badReloads prometheus.Counter
	overloads               prometheus.Counter
	closes                  *prometheus.CounterVec
}

func newMetrics(g *gateway.Gateway, now *gauges) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(prometheus.WrapRegistererWithPrefix("throng_", registry))
	addReadings(add, g, now)

	phases := add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "tick_seconds", Help: "Time that a tick takes, by phase.", Buckets: prometheus.ExponentialBuckets(TickSeconds/512, 2, 13),
	}, []string{"phase"})
	reloads := add.NewCounterVec(prometheus.CounterOpts{Name: "reloads_total", Help: "Reloads of the world's files, by result."}, []string{"result"})
	m := &metrics{
		handler:    promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		simulating: phases.WithLabelValues("simulate"), publishing: phases.WithLabelValues("publish"),
		goodReloads: reloads.WithLabelValues("good"), badReloads: reloads.WithLabelValues("bad"),
		overloads: add.NewCounter(prometheus.CounterOpts{Name: "overloads_total", Help: "Times that the world began to run slow."}),
		closes:    add.NewCounterVec(prometheus.CounterOpts{Name: "closes_total", Help: "WebSockets that have ended, by close code."}, []string{"code"}),
	}
	m.closes.WithLabelValues("1000") // so that the metric is there before anybody has left
	return m
}

func (m *metrics) ended(code int) { m.closes.WithLabelValues(strconv.Itoa(code)).Inc() }

// addReadings adds the figures that are kept elsewhere, and read when they are asked for.
func addReadings(add promauto.Factory, g *gateway.Gateway, now *gauges) {
	gauge := func(name, help string, read func() int64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	counter := func(name, help string, read func() int64) {
		add.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	for phase, name := range sim.Phases {
		add.NewCounterFunc(prometheus.CounterOpts{
			Name: "phase_seconds_total", Help: "Time spent in each phase of the simulation.", ConstLabels: prometheus.Labels{"phase": name},
		}, func() float64 { return time.Duration(now.phases[phase].Load()).Seconds() })
	}
	counter("ticks_total", "Ticks run.", func() int64 { return int64(now.tick.Load()) })
	gauge("npcs", "NPCs checked out of the pool.", func() int64 { return int64(now.live.Load()) })
	gauge("pool_size", "NPCs that the pool holds in all.", func() int64 { return int64(now.pool.Load()) })
	gauge("players", "Clients that are players.", func() int64 { return int64(g.Stats().Players) })
	gauge("spectators", "Clients that are spectators.", func() int64 { return int64(g.Stats().Spectators) })
	gauge("hosts", "Clients that are hosts.", func() int64 { return int64(g.Stats().Hosts) })
	gauge("absent_players", "Players who have dropped, and whose bodies wait for them.", func() int64 { return int64(g.Stats().Absent) })
	counter("sent_bytes_total", "Bytes of messages to clients.", func() int64 { return g.Stats().Sent })
	counter("received_bytes_total", "Bytes of messages from clients.", func() int64 { return g.Stats().Received })
	counter("deltas_total", "Deltas sent.", func() int64 { return g.Stats().Deltas })
	counter("deltas_held_total", "Deltas held back from lagging clients.", func() int64 { return g.Stats().HeldDeltas })
}
