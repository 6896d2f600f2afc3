package server

import (
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/throng-crowd/throng/internal/gateway/memnet"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

func TestATickIsTheSimulations(t *testing.T) {
	if TickSeconds != sim.TickSeconds {
		t.Errorf("the simulation's is %v s", sim.TickSeconds)
	}
}

func TestSpeedChangesTicksAndNotTheRateOfDeltas(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		count := func() (ticks, deltas float64) {
			conn.View(func(r *protocol.Replica) { ticks, deltas = float64(r.Tick()), float64(r.Deltas()) })
			return ticks, deltas
		}
		for _, speed := range []float64{1, 1.5, maxSpeed, minSpeed, 0.25} {
			y.must(y.SetSpeed(speed))
			y.await(conn, "the pace", func(r *protocol.Replica) bool { return r.Pace().Speed == speed })
			ticksBefore, deltasBefore := count()
			time.Sleep(4 * time.Second)
			ticks, deltas := count()
			if math.Abs(ticks-ticksBefore-80*speed) > max(1, speed) || math.Abs(deltas-deltasBefore-80*min(1, speed)) > 1 {
				t.Errorf("at speed %v four seconds had %v ticks and %v deltas", speed, ticks-ticksBefore, deltas-deltasBefore)
			}
		}
		for _, speed := range []float64{0, -1, 17, math.NaN()} {
			if y.SetSpeed(speed) == nil || y.Pace().Speed != 0.25 {
				t.Errorf("the speed %v was taken", speed)
			}
		}
	})
}

func TestAPausedWorldStillServes(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn := y.join(memnet.Link{})
		y.SetPaused(true)
		time.Sleep(time.Second)
		paused := tickOf(conn)
		time.Sleep(2 * time.Minute)
		if _, sent := conn.Move(protocol.Intent{Forward: 127}); sent || tickOf(conn) != paused || conn.Err() != nil || y.trouble() != "" {
			t.Fatalf("it went from tick %d to %d: %v %s", paused, tickOf(conn), conn.Err(), y.trouble())
		}
		for id, pose := range latest(conn) {
			answer, err := conn.Inspect(t.Context(), id)
			if err != nil || answer.Found == pose.Player || answer.Found && (answer.Config != "walker" || answer.State != pose.State) {
				t.Fatalf("%+v is said to be %+v, %v", pose, answer, err)
			}
		}
		y.join(memnet.Link{})
		y.write("npcs.json", npcs(2))
		y.await(conn, "the reload", scaled(2))
		if tickOf(conn) != paused+2 {
			t.Errorf("a join and a reload took it from tick %d to %d", paused, tickOf(conn))
		}
		y.SetPaused(false)
		y.await(conn, "time to go on", func(r *protocol.Replica) bool { return r.Tick() > paused+20 })
	})
}

// beatFor runs a metronome whose ticks each take that long, and returns how many ran and were published.
func beatFor(m *metronome, now *time.Time, lasting, each time.Duration) (ticks, published int) {
	for end := now.Add(lasting); now.Before(end); ticks++ {
		if m.due.After(*now) {
			*now = m.due
		}
		if m.publishes() {
			published++
		}
		*now = now.Add(each)
		m.advance(*now)
	}
	return ticks, published
}

func TestAnOverloadedWorldSlowsAndDoesNotSpiral(t *testing.T) {
	var m metronome
	now := time.Unix(1000, 0)
	m.reset(protocol.Pace{Speed: 1}, now)
	if beatFor(&m, &now, time.Millisecond, time.Hour); m.managed != 0 {
		t.Errorf("one long sleep gives the speed %v", m.managed)
	}
	if ticks, _ := beatFor(&m, &now, 10*time.Second, time.Millisecond); ticks > 200+6 || m.managed != 0 {
		t.Errorf("after it, %d ticks ran in 10 s, and the speed is %v", ticks, m.managed)
	}
	if ticks, published := beatFor(&m, &now, 10*time.Second, 2*tickLength); published != ticks || math.Abs(m.managed-0.5) > 1e-9 {
		t.Errorf("with ticks of twice their time the speed is %v, and %d of %d are published", m.managed, published, ticks)
	}
	if ticks, _ := beatFor(&m, &now, 10*time.Second, time.Millisecond); ticks > 200+6 || m.managed != 0 {
		t.Errorf("after that, %d ticks ran in 10 s, and the speed is %v", ticks, m.managed)
	}
	m.reset(protocol.Pace{Speed: 16}, now)
	beatFor(&m, &now, 5*time.Second, tickLength/4)
	if _, published := beatFor(&m, &now, 10*time.Second, tickLength/4); published != 200 || math.Abs(m.managed-4) > 1e-9 {
		t.Errorf("asked for 16, it manages %v, and publishes %d in 10 s", m.managed, published)
	}
}

func TestCatchingUpIsNoOverload(t *testing.T) {
	var m metronome
	now := time.Unix(1000, 0)
	m.reset(protocol.Pace{Speed: 1}, now)
	beatFor(&m, &now, time.Millisecond, 2*time.Second)
	beatFor(&m, &now, time.Millisecond, 2*tickLength)
	if beatFor(&m, &now, 1500*time.Millisecond, time.Millisecond); m.managed != 0 {
		t.Errorf("it is said to manage only %v", m.managed)
	}
}

// burden stands in for a tick's stopwatch, and makes the tick that much longer.
type burden struct{ atomic.Int64 }

func (b *burden) Observe(float64) { time.Sleep(time.Duration(b.Load())) }

func burdened(y *yard) *burden {
	y.stepping.Lock()
	defer y.stepping.Unlock()
	b := new(burden)
	y.metrics.simulating = b
	return b
}

func TestAPlayerCatchesUpAfterTheServersHiccup(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn, extra := y.join(memnet.Link{}), burdened(y)
		for tick := range 200 {
			if extra.Store(0); tick == 50 {
				extra.Store(int64(2 * time.Second))
			}
			conn.Move(protocol.Intent{Forward: 127, Yaw: uint16(900 * tick)})
			time.Sleep(tickLength + time.Microsecond)
		}
		if delay := conn.Stats().Delay; delay > 4*tickLength || !holds(conn, calm) || tickOf(conn) > 180 {
			t.Errorf("at tick %d intents take %v", tickOf(conn), delay)
		}
	})
}

func TestClientsAndTheLogAreToldOfAnOverload(t *testing.T) {
	inMemory(t, Options{}, func(t *testing.T, y *yard) {
		conn, extra := y.join(memnet.Link{}), burdened(y)
		extra.Store(int64(2 * tickLength))
		y.await(conn, "the notice", func(r *protocol.Replica) bool { return noticed("load", "warning", "slow")(r) && r.Pace().Speed == 0.5 })
		extra.Store(0)
		y.await(conn, "its end", func(r *protocol.Replica) bool { return calm(r) && r.Pace().Speed == 1 })
		if log := y.logged.String(); strings.Count(log, "ticks take too long") != 1 {
			t.Errorf("the log is\n%s", log)
		}
	})
}
