package protocol

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"flag"
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
	"gonum.org/v1/gonum/spatial/r3"
)

var rewrite = flag.Bool("rewrite", false, "write golden.json afresh")

const goldenFile = "../testdata/v1/wire/golden.json"

// golden is the file that clients in every language replay; docs/protocol.md describes it.
type golden struct {
	Version  int     `json:"version"`
	Messages []frame `json:"messages"`
	Session  []frame `json:"session"`
	Refused  []frame `json:"refused"`
}

type frame struct {
	Note    string `json:"note,omitempty"`
	From    string `json:"from,omitempty"`
	Hex     string `json:"hex"`
	Message any    `json:"message,omitempty"`
	Replica any    `json:"replica,omitempty"`
}

func each[T any](list []T, show func(T) any) []any {
	shown := []any{}
	for _, v := range list {
		shown = append(shown, show(v))
	}
	return shown
}

// rounded is to a micrometre, which is all that the file promises, and the same on every processor.
func rounded(x float64) float64 { return math.Round(x*1e6) / 1e6 }

func triple(p r3.Vec) any { return []float64{rounded(p.X), rounded(p.Y), rounded(p.Z)} }

// picture is all that a replica holds, and the events of the message that it has just taken.
func picture(r *Replica, m Message) object {
	var self any
	if s, feet, ok := r.Self(); ok {
		self = object{"id": s.ID, "seq": s.Seq, "feet": triple(feet)}
	}
	var events []Event
	if d, ok := m.(*Delta); ok {
		events = d.Events
	}
	return object{
		"world": r.World().Name, "tick": r.Tick(), "deltas": r.Deltas(), "self": self,
		"speed": r.Pace().Speed, "paused": r.Pace().Paused, "clock": r.Status().Clock, "live": r.Status().Live, "pool": r.Status().Pool,
		"closed":  each(r.Closed(), func(c Closure) any { return c.Name }),
		"notices": each(r.Notices(), func(n Notice) any { return object{"topic": n.Topic, "level": n.Level, "text": n.Text} }),
		"hazards": each(r.Hazards(), func(h Hazard) any {
			return object{"name": h.Name, "look": h.Look, "size": h.Size, "spots": each(h.Spots, triple)}
		}),
		"events": each(events, func(e Event) any {
			return object{"kind": e.Kind, "tick": e.Tick, "who": e.Who, "other": e.Other, "text": e.Text, "n": e.N}
		}),
		"people": each(r.Latest(nil), func(p Pose) any {
			return object{
				"id": p.ID, "position": triple(p.Position), "velocity": triple(p.Velocity), "heading": rounded(p.Heading),
				"config": p.Config.Name, "appearance": p.Appearance, "player": p.Player, "key": p.Key,
				"state": p.State, "clip": p.Clip, "mood": p.Mood, "watching": p.Watching, "link": p.Link, "relation": p.Relation,
			}
		}),
	}
}

func replay(r *Replica, digits string) (Message, error) {
	data, err := hex.DecodeString(digits)
	if err != nil {
		return nil, err
	}
	m, err := new(Decoder).Decode(data)
	if err != nil {
		return nil, err
	}
	return m, r.Apply(m)
}

// asJSON returns a value as it would be read from the file.
func asJSON(t *testing.T, v any) (read any) {
	text, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(text, &read)
	}
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func makeGolden(t *testing.T) []byte {
	g := golden{Version: 1}
	for _, m := range samples() {
		f := frame{From: "server", Hex: hex.EncodeToString(encode(m))}
		switch m.(type) {
		case *Hello, *Intent, *Camera, *Players, *Command, *Ack, *Ping, *Inspect:
			f.From = "client"
		}
		if err := msgpack.Unmarshal(encode(m), &f.Message); err != nil {
			t.Fatal(err)
		}
		g.Messages = append(g.Messages, f)
	}
	var r Replica
	for _, l := range story(t) {
		m, err := replay(&r, hex.EncodeToString(l.data))
		if err != nil {
			t.Fatalf("%s: %v", l.note, err)
		}
		g.Session = append(g.Session, frame{Note: l.note, Hex: hex.EncodeToString(l.data), Replica: picture(&r, m)})
	}
	for _, l := range breaches(t) {
		g.Refused = append(g.Refused, frame{Note: l.note, Hex: hex.EncodeToString(l.data)})
	}
	text, err := json.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	for _, start := range []string{`{"note"`, `{"from"`, `"session"`, `"refused":[`} {
		text = bytes.ReplaceAll(text, []byte(start), []byte("\n"+start))
	}
	return append(text, '\n')
}

func readGolden(t *testing.T) (g golden) {
	if *rewrite {
		os.WriteFile(goldenFile, makeGolden(t), 0o644)
	}
	text, err := os.ReadFile(goldenFile)
	if err == nil {
		err = json.Unmarshal(text, &g)
	}
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(text, makeGolden(t)) {
		t.Errorf("%s is not what the tests would write; if the wire has only gained keys, run with -rewrite", goldenFile)
	}
	return g
}

func TestTheGoldenSessionReplays(t *testing.T) {
	var r Replica
	seen := map[string]bool{}
	for _, f := range readGolden(t).Session {
		m, err := replay(&r, f.Hex)
		if got := asJSON(t, picture(&r, m)); err != nil || !reflect.DeepEqual(got, f.Replica) {
			t.Fatalf("%s: %v\n got %v\nwant %v", f.Note, err, got, f.Replica)
		}
		if m != nil {
			seen[m.kind()] = true
		}
	}
	for _, f := range readGolden(t).Messages {
		if kind := f.Message.(object)["kind"].(string); f.From == "server" && !seen[kind] {
			t.Errorf("the session has no %s", kind)
		}
	}
}

func TestTheGoldenBreachesAreRefused(t *testing.T) {
	g := readGolden(t)
	for _, f := range g.Refused {
		var r Replica
		replay(&r, g.Session[0].Hex)
		replay(&r, g.Session[1].Hex)
		if _, err := replay(&r, f.Hex); err == nil {
			t.Errorf("%s: it passed", f.Note)
		}
	}
}

// The file is the replica's own work, so some of it is worked out here from the manual's formula.
func TestTheGoldenSessionFollowsTheManual(t *testing.T) {
	session := readGolden(t).Session
	for _, c := range []struct {
		step, row int
		key       string
		want      any
	}{
		{1, 1, "position", []float64{500003.15, 12, -5700001}}, // 2.5 + 1.3 m/s × 10 ticks
		{2, 2, "position", []float64{500003, 12, -5700001.29}}, // −1.2 − 0.6 m/s × 3 ticks
		{3, 2, "position", []float64{500003, 12.162, -5700001.525}},
		{3, 1, "heading", 4.712389}, {3, 1, "mood", "anxious"}, {3, 1, "clip", "wave"}, {3, 2, "relation", "help"},
		{10, 3, "position", []float64{20500000, 52, -5700400}}, {10, 3, "key", 8},
		{21, 1, "position", []float64{500003.6, 12, -5700001}}, {21, 1, "state", "stroll/walk"},
		{22, 1, "position", []float64{500003.6, 12, -5700001}}, {22, 1, "config", "rogue"}, {22, 1, "clip", "sit"},
	} {
		if got := session[c.step].Replica.(object)["people"].([]any)[c.row].(object)[c.key]; !reflect.DeepEqual(got, asJSON(t, c.want)) {
			t.Errorf("%s: %s of row %d is %v, not %v", session[c.step].Note, c.key, c.row, got, c.want)
		}
	}
}
