package protocol

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
)

// line is one message of a story, as a server might send it.
type line struct {
	note string
	data []byte
}

func at(x, y, z float64) r3.Vec { return r3.Add(sampleWorld().Origin, r3.Vec{X: x, Y: y, Z: z}) }

// story is a session that takes a replica through all that can happen to it.
func story(t *testing.T) []line {
	reloaded := sampleWorld()
	reloaded.Name, reloaded.Origin, reloaded.Moods = "yard, enlarged", at(10, 0, -5), nil
	reloaded.Configs = []Config{reloaded.Configs[1], reloaded.Configs[0]}
	reloaded.States, reloaded.Clips = []string{"stroll/walk", "@host/play:sit", "player"}, []string{"move", "sit"}
	fire := func(kept uint32, spots ...r3.Vec) Hazard {
		return Hazard{Name: "kitchen", Look: "fire", Size: 0.5, Kept: kept, Spots: spots}
	}
	say := func(note string, m Message) line { return line{note, encode(m)} }
	return []line{
		say("the welcome; the origin is too far out for single precision", sampleWelcome()),
		say("three enter: this client's own body, a walker and her child", &Delta{
			N: 1, Tick: 100, Self: Self{ID: 3, At: [3]float32{1.5, 0, -2}, Poly: 12}, Status: &Status{Clock: 37800.5, Live: 2, Pool: 500},
			Entered: []Body{{ID: 3, Player: 1, Appearance: 7}, {ID: 7, Config: 1, Appearance: 40000}, {ID: 9, Appearance: 65535}},
			States:  []State{{ID: 3}, {ID: 7, State: 1}, {ID: 9, State: 1, Link: 7}},
			Tracks:  []Track{{ID: 3, X: 150, Z: -200}, {ID: 7, Age: 10, X: 250, Z: -100, VX: 65, Heading: 32}, {ID: 9, Age: 2, X: 300, Z: -120, VZ: -30, Heading: 64}},
		}),
		say("nothing has changed, so they walk on", &Delta{N: 2, Tick: 101, Self: Self{ID: 3, Seq: 1, At: [3]float32{1.5, 0, -1.92}, Poly: 12}}),
		say("ticks are skipped; one greets the player, and one climbs a stair", &Delta{
			N: 3, Tick: 110, Self: Self{ID: 3, Seq: 10, At: [3]float32{1.5, 0, -1.2}, Poly: 13},
			States: []State{{ID: 7, State: 2, Clip: 1, Watching: 3}, {ID: 9, State: 1, Link: 70000, Relation: 1}},
			Tracks: []Track{{ID: 3, X: 150, Z: -120, VZ: 80}, {ID: 7, Age: 3, X: 360, Z: -100, Heading: 96}, {ID: 9, Age: 1, X: 300, Y: 15, Z: -150, VY: 12, VZ: -25, Heading: 64}},
			Events: []Event{
				{Kind: EventTriggerEntered, Tick: 106, Who: 7, Other: 3, At: at(3.5, 0, -1)},
				{Kind: EventSaid, Tick: 107, Who: 7, At: at(3.6, 0, -1), Text: "Grüß dich 👋"},
			},
		}),
		say("a pong", &Pong{N: 1}),
		say("an answer", &Answer{N: 1, ID: 7, Found: true, Config: "rogue", State: "stroll/greet", Action: "say", Transitions: []Transition{{Tick: 107, From: "stroll/walk", To: "stroll/greet", Why: "player.near"}}}),
		say("a result", &Result{N: 2, Tick: 110, ID: 70000}),
		say("a place closes", &Closed{Tick: 111, Places: []Closure{{Name: "east", Zone: 2, Barriers: []r3.Vec{at(18, 0, 1), at(18, 0, -2)}}}}),
		say("a fire starts", &Hazards{Tick: 111, Hazards: []Hazard{fire(0, at(5, 0, 5), at(5.5, 0, 5))}}),
		say("it spreads, and smoke starts", &Hazards{Tick: 112, Hazards: []Hazard{fire(2, at(5, 0, 5.5)), {Name: "stair", Look: "smoke", Size: 1, Spots: []r3.Vec{at(0, 3, 0)}}}}),
		say("one leaves; a host's player in the air and an NPC enter, with large numbers", &Delta{
			N: 4, Tick: 112, Self: Self{ID: 3, Seq: 12, At: [3]float32{1.5, 0, -1.04}, Poly: 13}, Left: []uint32{7},
			Entered: []Body{{ID: 70000}, {ID: 4000000000, Player: 1, Key: 8}}, States: []State{{ID: 70000, State: 1}, {ID: 4000000000}},
			Tracks: []Track{{ID: 70000, X: -2000000000, Z: 40000, VX: -129, Heading: 127}, {ID: 4000000000, X: 2000000000, Y: 4000, Z: -40000, VX: math.MaxInt16, VY: -500}},
			Events: []Event{
				{Kind: EventTriggerLeft, Tick: 111, Who: 7, Other: 3, At: at(3.6, 0, -1)}, {Kind: EventFired, Tick: 111, Text: "drill"},
				{Kind: EventStateChanged, Tick: 111, Who: 9, At: at(3, 0.2, -1.5), Text: "stroll/walk"},
				{Kind: EventOrderEnded, Tick: 112, Who: 7, At: at(3.6, 0, -1), Text: "gone", N: 3}, {Kind: EventGone, Tick: 112, Who: 7, At: at(3.6, 0, -1)},
			},
		}),
		say("a pause", &Pace{Speed: 0.5, Paused: true}),
		say("in a pause a tick comes again; the camera has moved, so two leave and one is back", &Delta{
			N: 5, Tick: 112, Self: Self{ID: 3, Seq: 12, At: [3]float32{1.5, 0, -1.04}, Poly: 13}, Left: []uint32{70000, 4000000000},
			Entered: []Body{{ID: 7, Config: 1, Appearance: 40000}}, States: []State{{ID: 7, State: 1}}, Tracks: []Track{{ID: 7, X: 360, Z: -100, Heading: 96}},
		}),
		say("a notice", &Notice{Topic: "reload", Level: "error", Text: "npcs.json:3:9: unknown key"}),
		say("one of another topic", &Notice{Topic: "load", Level: "warning", Text: "the world runs slow"}),
		say("the first is replaced", &Notice{Topic: "reload", Level: "warning", Text: "nobody can leave\nadd an exit"}),
		say("the second is withdrawn", &Notice{Topic: "load"}),
		say("the world runs again", &Pace{Speed: 2}),
		{"a kind from the future", stock(t, object{"kind": "weather", "rain": []any{1, 2.5, nil, []byte{1, 2}}})},
		{"keys, a column and an event from the future; nil for absent; whole numbers as floats", stock(t, object{
			"kind": "delta", "n": 6.0, "tick": float32(113), "wind": object{"x": []any{object{}}}, "left": nil,
			"self":   object{"id": 3, "seq": 13, "at": []any{2, 0, -1}, "poly": 13},
			"status": object{"clock": 37801, "live": 2, "pool": 500, "work": 0.002, "one_in": 1},
			"tracks": object{"id": []any{9.0}, "x": []any{uint64(310)}, "spin": []any{5}},
			"events": []any{object{"kind": "sneezed", "tick": 113, "who": 9}},
		})},
		say("the smoke clears, and the fire starts afresh elsewhere", &Hazards{Tick: 114, Hazards: []Hazard{fire(0, at(9, 0, 9))}}),
		say("a reload: other tables and another origin; people stay as they were until the next delta", &Reload{Tick: 114, World: reloaded}),
		say("one has left, and the rest enter again in the new terms", &Delta{
			N: 7, Tick: 114, Self: Self{ID: 3, Seq: 14, At: [3]float32{-8, 0, 4}}, Status: &Status{Clock: 37801.2, Live: 1, Pool: 600}, Left: []uint32{9},
			Entered: []Body{{ID: 3, Config: 1, Player: 1, Appearance: 7}, {ID: 7, Appearance: 40000}}, States: []State{{ID: 3, State: 2}, {ID: 7, State: 1, Clip: 1}},
			Tracks: []Track{{ID: 3, X: -800, Z: 400}, {ID: 7, X: -640, Z: 400, Heading: 96}},
		}),
		say("a place closes", &Closed{Tick: 115, Places: []Closure{{Name: "east"}}}),
		say("and opens", &Closed{Tick: 116}),
	}
}

// breaches are messages that a replica must refuse after the story's first two.
func breaches(t *testing.T) []line {
	delta := func(note string, d Delta) line {
		d.N, d.Tick = max(d.N, 2), 101
		return line{note, encode(&d)}
	}
	return []line{
		delta("a delta is missing", Delta{N: 3}),
		{"time runs backwards", encode(&Delta{N: 2, Tick: 99})},
		delta("somebody leaves who is not in view", Delta{Left: []uint32{8}}),
		delta("a track for somebody who is not in view", Delta{Tracks: []Track{{ID: 8}}}),
		delta("somebody enters without a track", Delta{Entered: []Body{{ID: 8}}, States: []State{{ID: 8}}}),
		delta("a config beyond the table", Delta{Entered: []Body{{ID: 8, Config: 2}}, States: []State{{ID: 8}}, Tracks: []Track{{ID: 8}}}),
		delta("a state beyond the table", Delta{States: []State{{ID: 7, State: 3}}}),
		{"a column of another length", stock(t, object{"kind": "delta", "n": 2, "tick": 101, "tracks": object{"id": []int{7, 2}, "x": []int{5}}})},
		{"a hazard keeps spots that it never had", encode(&Hazards{Hazards: []Hazard{{Name: "kitchen", Kept: 1}}})},
		{"cut short", encode(&Delta{N: 2, Tick: 101})[:12]},
	}
}
