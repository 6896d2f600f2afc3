package protocol

import (
	"bytes"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/vmihailenco/msgpack/v5"
	"gonum.org/v1/gonum/spatial/r3"
)

type object = map[string]any

var triangle = orb.Polygon{{{500018, 5699999}, {500020, 5699999}, {500019, 5700002}, {500018, 5699999}}}

func sampleWorld() World {
	return World{
		Name: "yard", Credit: "© its makers", Origin: r3.Vec{X: 500000, Y: 12, Z: -5700000}, Start: r3.Vec{X: 500001.5, Y: 12, Z: -5700002}, Sight: 60, Range: 80,
		Level: AssetOf([]byte("level")), Bake: AssetOf([]byte("bake")), Avatar: Avatar{Walk: 1.6, Run: 4.5, EyeHeight: 1.65},
		Configs: []Config{
			{Name: "adult", Model: "adult", Asset: AssetOf([]byte("adult")), Scale: 1},
			{
				Name: "rogue", Model: "Rogue.glb", Asset: AssetOf([]byte("rogue")), Scale: 1.25, Colors: [][3]uint8{{200, 64, 48}},
				Rig: Rig{Clips: map[string]string{"walk": "Walking_A", "idle": "Idle"}, Hide: []string{"Knife*"}, Height: 1.7, Facing: "-z"},
			},
		},
		States: []string{"player", "stroll/walk", "stroll/greet"}, Clips: []string{"move", "wave"},
		Areas: []Area{{Population: "street", Use: "spawn", Outline: orb.Ring{{0, 0}, {1, 0}, {0, 1}, {0, 0}}}},
		Moods: []string{"", "", "anxious"}, Relations: []string{"family", "help"}, Bounds: []r3.Vec{{X: 499980, Y: 12, Z: -5700020}, {X: 500020, Y: 15, Z: -5699980}},
		Places: []Place{{Name: "east", Kind: "exit", At: r3.Vec{X: 500019, Y: 12, Z: -5700000}, Area: triangle, Closable: true}}, Events: []string{"drill"}, Signals: []Signal{{Name: "alarm", Players: true}},
	}
}

func sampleWelcome() *Welcome {
	return &Welcome{
		TickSeconds: 0.05, Tick: 99, Units: Units{Position: 0.01, Velocity: 0.02, Heading: math.Pi / 64},
		Tiers:        []Tier{{Within: 15, Horizontal: 0.05, Vertical: 0.08, Heading: 0.25}, {Horizontal: 0.25, Vertical: 0.25, Heading: 0.8}},
		Capabilities: []string{"player", "spectator", "inspect"}, World: sampleWorld(), Resume: "NEW", Resumed: true,
	}
}

// samples has every kind of message, with every field set.
func samples() []Message {
	return []Message{
		&Hello{Role: RolePlayer, Name: "Zoë", Token: "secret", Range: 120, Overview: true, Resume: "OLD"},
		&Intent{Seq: 7, Forward: 127, Right: -127, Run: true, Yaw: 65535, Pitch: -0.5, FOV: 1.5, Ack: 3},
		&Camera{Eye: r3.Vec{X: 1, Y: 2, Z: -3}, Heading: 1, Pitch: 0.25, FOV: 2, Off: true},
		&Ack{N: 4}, &Ping{N: 5}, &Inspect{N: 6, ID: 70000},
		sampleWelcome(),
		&Delta{
			N: 1, Tick: 100, Self: Self{ID: 3, Seq: 7, At: [3]float32{1.5, 0, -2}, Poly: 12}, Status: &Status{Clock: 37800.5, Live: 2, Pool: 500, Work: 0.002, OneIn: 4},
			Left: []uint32{1, 2}, Entered: []Body{{ID: 3, Player: 1, Key: 8}, {ID: 900, Config: 1, Appearance: 40000}},
			States: []State{{ID: 3}, {ID: 900, State: 2, Clip: 1, Watching: 3, Link: 901, Relation: 1}},
			Tracks: []Track{{ID: 3, X: math.MinInt32, Z: -200}, {ID: 900, Age: 4, X: math.MaxInt32, Y: 30, Z: 5, VX: -67, VY: 3, VZ: math.MaxInt16, Heading: 127}},
			Events: []Event{{Kind: "said", Tick: 100, Who: 900, Other: 3, At: r3.Vec{X: 1}, Text: "Hello", N: 9}},
		},
		&Pong{N: 5},
		&Answer{N: 6, ID: 900, Found: true, Config: "rogue", State: "stroll/walk", Action: "wander", Result: "done", Going: true, Goal: r3.Vec{X: 4}, Path: []r3.Vec{{X: 2}, {X: 4}},
			Pinned: true, Transitions: []Transition{{Tick: 90, From: "stroll/greet", To: "stroll/walk", Why: "elapsed > 2"}}},
		&Notice{Topic: "reload", Level: "error", Text: "npcs.json:3:9: unknown key"},
		&Pace{Speed: 0.5, Paused: true},
		&Closed{Tick: 100, Places: []Closure{{Name: "east", Zone: 2, Barriers: []r3.Vec{{X: 24, Z: -5}, {X: 24, Z: -9}}}}},
		&Reload{Tick: 101, World: sampleWorld()},
		&Players{Gone: []uint32{7}, Poses: []PlayerPose{{Key: 8, At: r3.Vec{X: 1, Y: 40}, Heading: 1, Pitch: -0.5, FOV: 2, Eye: &r3.Vec{Y: 43}}}},
		&Command{
			N: 9, Do: DoGoTo, ID: 900, Other: 3, Name: "east", Text: "Hello", At: &r3.Vec{}, To: &r3.Vec{X: 4}, Heading: 1,
			Distance: 0.5, Speed: 2, Seconds: 3, Value: -1, Paused: true, Hidden: true, Area: triangle, Heights: &[2]float64{11, 14},
		},
		&Result{N: 9, Tick: 100, Refused: RefusedNoFloor, Text: "no floor", ID: 900, Path: []r3.Vec{{X: 2}, {X: 4}}, Length: 2},
		&Hazards{Tick: 100, Hazards: []Hazard{{Name: "kitchen", Look: "fire", Size: 0.5, Kept: 1, Spots: []r3.Vec{{X: 500019, Y: 12, Z: -5700000}}}}},
	}
}

func encode(m Message) []byte { return new(Encoder).Append(nil, m) }

// stock encodes as another language's library would.
func stock(t testing.TB, v any) []byte {
	var data bytes.Buffer
	if err := msgpack.NewEncoder(&data).SetSortMapKeys(true).Encode(v); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestEveryKindSurvivesTheWire(t *testing.T) {
	var decoder Decoder
	seen := map[string]bool{}
	for _, m := range samples() {
		seen[m.kind()] = true
		data := encode(m)
		got, err := decoder.Decode(data)
		clear(data)
		if err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%+v came back as %+v, %v", m, got, err)
		}
	}
	if len(seen) != len(kinds) {
		t.Errorf("the samples have %d kinds of %d", len(seen), len(kinds))
	}
}

// asJavaScript turns whole numbers into integers and others into doubles, and adds an unknown key to every map.
func asJavaScript(v any) any {
	switch v := v.(type) {
	case object:
		for key := range v {
			v[key] = asJavaScript(v[key])
		}
		v["future"] = []any{object{"a": []byte{1}}, nil, 2.5}
	case []any:
		for i := range v {
			v[i] = asJavaScript(v[i])
		}
	case float32:
		return asJavaScript(float64(v))
	case float64:
		if v == math.Trunc(v) {
			return int64(v)
		}
	}
	return v
}

func TestAStockLibraryReadsAndWritesEveryKind(t *testing.T) {
	for _, m := range samples() {
		var plain object
		if err := msgpack.Unmarshal(encode(m), &plain); err != nil || plain["kind"] != m.kind() {
			t.Fatalf("%s reads as %v, %v", m.kind(), plain, err)
		}
		got, err := new(Decoder).Decode(stock(t, asJavaScript(plain)))
		if err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%+v came back as %+v, %v", m, got, err)
		}
	}
}

func TestAnUnknownKindIsSkipped(t *testing.T) {
	m, err := new(Decoder).Decode(stock(t, object{"kind": "telegram", "seq": "not ours"}))
	if m != nil || err != nil {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestBadMessagesAreRefusedByName(t *testing.T) {
	intent := func(key string, v any) []byte { return stock(t, object{"kind": "intent", "seq": 1, key: v}) }
	deep := any(1)
	for range 9 {
		deep = []any{deep}
	}
	for want, data := range map[string][]byte{
		"cut short":                         nil,
		"must be a map":                     stock(t, []int{1}),
		`"kind": is missing`:                stock(t, object{"seq": 1}),
		`"forward": 300 is out of range`:    intent("forward", 300),
		`"forward": must be from -127`:      intent("forward", -128),
		`"yaw": -1 is out of range`:         intent("yaw", -1),
		`"yaw": 1.5 is not a whole number`:  intent("yaw", 1.5),
		`"yaw": 1.8446744073709552e+19`:     intent("yaw", uint64(math.MaxUint64)),
		`"pitch": must be finite`:           intent("pitch", math.NaN()),
		`"fov": must be finite`:             intent("fov", math.Inf(1)),
		`"fov": must be in radians`:         intent("fov", 90),
		`"run": must be true or false`:      intent("run", 1),
		`"seq": must count from 1`:          intent("seq", 0),
		`"seq": must be a number`:           intent("seq", "1"),
		"nest more than 8 deep":             intent("skipped", deep),
		"1 bytes follow":                    append(intent("run", true), 0),
		"comes twice":                       []byte("\x82\xa4kind\xa3ack\xa4kind\xa3ack"),
		"keys must be strings":              []byte("\x81\x01\x01"),
		"0xc1 is not msgpack":               []byte("\x81\xa1a\xc1"),
		`"name": must be UTF-8`:             stock(t, object{"kind": "hello", "name": "\xff"}),
		`"eye": must have 3 items`:          stock(t, object{"kind": "camera", "eye": []int{1, 2}}),
		`"eye": must be within`:             stock(t, object{"kind": "camera", "eye": []float64{1e30, 0, 0}}),
		`"heading": 1e+300 is out of range`: stock(t, object{"kind": "camera", "heading": 1e300}),
		`"left": ids must rise`:             stock(t, object{"kind": "delta", "left": []int{4, 0}}),
		`"x": has 1 items for 2 ids`:        stock(t, object{"kind": "delta", "tracks": object{"id": []int{1, 1}, "x": []int{5}}}),
	} {
		if m, err := new(Decoder).Decode(data); m != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("% x gave %v, %v; want %q", data, m, err, want)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	var decoder Decoder
	for _, m := range samples() {
		data := encode(m)
		for n := range data {
			if _, err := decoder.Decode(data[:n]); err == nil {
				t.Fatalf("the first %d bytes of a %s passed", n, m.kind())
			}
		}
	}
}

func TestDeclaredLengthsAreNotTrusted(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, header := range []string{"\xdd", "\xdf", "\xdb", "\xc6", "\xc9"} {
		if _, err := new(Decoder).Decode([]byte("\x82\xa4kind\xa5delta\xa4left" + header + "\x0b\xeb\xc2\x00")); err == nil {
			t.Errorf("a length of 200 million passed after % x", header)
		}
	}
	runtime.ReadMemStats(&after)
	if grown := after.TotalAlloc - before.TotalAlloc; grown > 100_000 {
		t.Errorf("%d bytes were allocated", grown)
	}
}

func TestWritingADeltaAllocatesNothing(t *testing.T) {
	var encoder Encoder
	delta := samples()[7]
	buf := encoder.Append(nil, delta)
	if n := testing.AllocsPerRun(10, func() { buf = encoder.Append(buf[:0], delta) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// FuzzDecode checks that whatever is accepted means the same when written again, and cannot upset a replica.
func FuzzDecode(f *testing.F) {
	for _, m := range samples() {
		f.Add(encode(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := new(Decoder).Decode(data)
		if m == nil || err != nil {
			return
		}
		again, err := new(Decoder).Decode(encode(m))
		if err != nil || !bytes.Equal(encode(again), encode(m)) {
			t.Fatalf("%+v came back as %+v, %v", m, again, err)
		}
		var r Replica
		r.Apply(sampleWelcome())
		r.Apply(m)
		r.Poses(float64(r.Tick()), r.Latest(nil))
	})
}
