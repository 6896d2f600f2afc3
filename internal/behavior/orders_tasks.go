package behavior

import (
	"slices"

	"github.com/throng-crowd/throng/internal/character"
)

// order is what a mind's memory and intent have no room for.
type order struct {
	speed  float32
	follow *following
}

// AcceptOrders gives a newly compiled program the states in which orders are carried out.
func (p *Program) AcceptOrders() {
	add := func(name, do, clip string, task task) {
		p.named[ordered+"/"+name] = int32(len(p.states))
		p.States = append(p.States, ordered+"/"+name)
		p.states = append(p.states, state{source: State{Do: do}, behavior: ordered, task: task, pace: 1, clip: p.clip(clip)})
	}
	add("go_to", "go_to", "move", orderedTask(walkAsOrdered))
	add("follow", "follow", "move", orderedTask(followAsOrdered))
	add("face", "face", "move", orderedTask(faceAsOrdered))
	add("stand", "idle", "move", new(idle))
	add("say", "say", "talk", new(idle))
	for _, clip := range slices.Concat(p.Clips[moveClip+1:], character.Standard) {
		if _, added := p.named[ordered+"/play:"+clip]; !added {
			add("play:"+clip, "play", clip, new(idle))
		}
	}
}

// orderedTask does the same at its start as later.
type orderedTask func(*thought) result

func (f orderedTask) start(t *thought) result { return f(t) }

func (f orderedTask) update(t *thought) result { return f(t) }

func walkAsOrdered(t *thought) result {
	t.intent.Speed = orElse(t.orders[t.slot].speed, t.intent.Speed)
	return t.walkTo(t.intent.Goal, t.intent.Within)
}

// followAsOrdered waits for a player who is off the ground. Whoever gave the order ends it when the other is gone.
func followAsOrdered(t *thought) result {
	if t.stayAlert(); !t.isThere(t.memory.other) {
		t.intent.Go = false
		return running
	}
	t.orders[t.slot].follow.keepUp(t, t.memory.other)
	return running
}

func faceAsOrdered(t *thought) result {
	if t.isThere(t.memory.other) {
		at, _ := t.locate(t.memory.other)
		t.memory.anchor = at.Pos
	}
	t.lookAt(t.memory.anchor)
	t.stayAlert()
	return running
}
