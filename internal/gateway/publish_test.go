package gateway

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng-crowd/throng/internal/geom"
	"github.com/throng-crowd/throng/internal/sim"
	"github.com/throng-crowd/throng/protocol"
)

func TestALaggingClientGetsFewerDeltasAndEveryEvent(t *testing.T) {
	s := newStage(t, Options{})
	s.scatter(50, 30)
	prompt, late := s.join(asPlayer), s.join(asPlayer)
	const ticks = 400
	for i := range ticks {
		s.events = []sim.Event{{Kind: sim.Said, Who: 1, Text: fmt.Sprint(i)}}
		s.stir()
		s.step()
		prompt.catchUp()
	}
	deltas := late.catchUp()
	if prompt.Deltas() != ticks || len(deltas) != maxFlight {
		t.Fatalf("in %d ticks the prompt client got %d deltas, and the late one %d", ticks, prompt.Deltas(), len(deltas))
	}
	s.step()
	deltas = append(deltas, late.catchUp()...)
	late.verify()
	heard := 0
	for _, d := range deltas {
		for _, e := range d.Events {
			if e.Text != fmt.Sprint(heard) || e.Tick != uint32(heard+1) {
				t.Fatalf("event %d is %+v", heard, e)
			}
			heard++
		}
	}
	if heard != ticks || late.Tick() != ticks+1 {
		t.Errorf("at tick %d the late client has heard %d events of %d", late.Tick(), heard, ticks)
	}
}

func TestAClientThatNeverCatchesUpIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, Options{})
		g := s.join(asPlayer)
		for _, bodies := range []int{1, 0} {
			for range 800 {
				s.step()
				time.Sleep(50 * time.Millisecond)
			}
			if why, _ := g.out.closed(); why.code != protocol.CloseSlow || len(s.frame.Players) != bodies {
				t.Errorf("at tick %d it is closed for %+v, and %d players remain", s.frame.Tick, why, len(s.frame.Players))
			}
		}
	})
}

func TestAcknowledgingWithoutReadingCostsBoundedMemory(t *testing.T) {
	s := newStage(t, Options{})
	s.scatter(3000, 30)
	g := s.join(asPlayer)
	for range 500 {
		s.stir()
		s.step()
		g.say(&protocol.Ack{N: g.flow.sent})
	}
	if backlog := g.out.backlog(); backlog < maxUnsent || backlog > maxUnsent+100_000 {
		t.Errorf("%d bytes wait", backlog)
	}
}

func TestEventsGoToThoseWhomTheyConcern(t *testing.T) {
	s := newStage(t, Options{})
	one, other, watcher := s.join(asPlayer), s.join(asPlayer), s.join(asSpectator)
	watcher.look(geom.Vec3{})
	s.step()
	s.events = []sim.Event{
		{Kind: sim.TriggerEntered, Who: 9, Other: s.frame.Players[0].ID},
		{Kind: sim.Said, Who: 9, At: geom.Vec3{X: testRange - 1}, Text: "near"},
		{Kind: sim.Said, Who: 9, At: geom.Vec3{X: testRange + 1}, Text: "far"},
	}
	s.step()
	for g, want := range map[*guest]string{one: "trigger_entered said near", other: "said near", watcher: "trigger_entered said near"} {
		got := ""
		for _, e := range g.read()[1].Events {
			got += e.Kind + " " + e.Text
		}
		if got != want {
			t.Errorf("a %s heard %q; want %q", g.hello.Role, got, want)
		}
	}
}

func TestAnswersFindTheirAskers(t *testing.T) {
	s := newStage(t, Options{})
	id := s.spawn(sim.Person{})
	guests := []*guest{s.join(asSpectator), s.join(asSpectator)}
	for i, g := range guests {
		for n := range uint32(6) {
			g.say(&protocol.Inspect{N: 10*uint32(i) + n, ID: id + n%2*100})
		}
	}
	s.step()
	s.step()
	for i, g := range guests {
		g.read()
		n := uint32(0)
		for _, m := range g.messages {
			if a, ok := m.(*protocol.Answer); ok {
				if a.N != 10*uint32(i)+n || a.Found != (n%2 == 0) {
					t.Errorf("guest %d's answer %d is %+v", i, n, a)
				}
				n++
			}
		}
		if n != 6 {
			t.Errorf("guest %d got %d answers", i, n)
		}
	}
}

func TestALateComerLearnsWhatStands(t *testing.T) {
	s := newStage(t, Options{})
	s.SetPace(protocol.Pace{Speed: 2, Paused: true})
	s.Notify(protocol.Notice{Topic: "reload", Level: "error", Text: "a mistake"})
	s.Notify(protocol.Notice{Topic: "bake", Text: "baking"})
	s.Notify(protocol.Notice{Topic: "bake"})
	g := s.join(asSpectator)
	g.read()
	if notices := g.Notices(); len(notices) != 1 || notices[0].Text != "a mistake" || g.Pace() != (protocol.Pace{Speed: 2, Paused: true}) {
		t.Errorf("it has %+v and %+v", notices, g.Pace())
	}
}

func TestAPausedWorldSendsOnlyWhatACameraUncovers(t *testing.T) {
	s := newStage(t, Options{})
	s.spawn(sim.Person{Pos: geom.Vec3{X: 200}})
	g := s.join(asSpectator)
	g.look(geom.Vec3{})
	s.step()
	s.Publish()
	if n := len(g.catchUp()); n != 1 || g.Len() != 0 {
		t.Fatalf("one frame gave %d deltas, with %d in view", n, g.Len())
	}
	g.look(geom.Vec3{X: 190})
	s.Publish()
	if n := len(g.catchUp()); n != 1 || g.Len() != 1 {
		t.Errorf("moving the camera gave %d deltas, with %d in view", n, g.Len())
	}
}

// busyStage returns a function that runs one tick for that many walkers and players, and takes what it sent.
func busyStage(t failer, walkers, players int, within float32) (tick func()) {
	s := newStage(t, Options{})
	s.scatter(walkers, within)
	var guests []*guest
	for range players {
		guests = append(guests, s.join(asPlayer))
	}
	intent, question, said := &protocol.Intent{Forward: 1}, &protocol.Inspect{ID: 1}, []sim.Event{{Kind: sim.Said, Text: "Hello"}}
	return func() {
		s.stir()
		s.events = said
		s.step()
		intent.Seq++
		for _, g := range guests {
			g.spent, intent.Ack = g.out.take(g.spent), g.flow.sent
			g.say(intent)
			g.say(question)
		}
	}
}

func TestATickAllocatesNothingOnceWarm(t *testing.T) {
	tick := busyStage(t, 500, 4, 40)
	for range 100 {
		tick()
	}
	hundred := func() {
		for range 100 {
			tick()
		}
	}
	if n := testing.AllocsPerRun(1, hundred); n != 0 {
		t.Errorf("%v allocations in 100 ticks", n)
	}
}

func BenchmarkTickFor100PlayersAmong10000(b *testing.B) {
	tick := busyStage(b, 10000, 100, 250)
	b.ReportAllocs()
	for b.Loop() {
		tick()
	}
}
