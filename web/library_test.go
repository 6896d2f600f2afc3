package web_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throng-crowd/throng/protocol"
	"github.com/throng-crowd/throng/server"
)

const hostToken = "open sesame"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// yard is a running copy of the test world, mounted under a prefix.
type yard struct {
	*server.Server
	folder, url string
}

func serveYard(t *testing.T, token string) yard {
	t.Setenv("THRONG_CACHE", t.TempDir())
	folder := filepath.Join(t.TempDir(), "yard")
	must(t, os.CopyFS(folder, os.DirFS("testdata/yard")))
	crowd, err := server.New(t.Context(), server.Options{World: folder, Token: token, HostToken: hostToken, NoWatch: true, Logger: slog.New(slog.DiscardHandler)})
	must(t, err)
	site := httptest.NewServer(http.StripPrefix("/crowd", crowd.Handler()))
	t.Cleanup(site.Close)
	t.Cleanup(func() { crowd.Close() })
	go crowd.Run(t.Context())
	return yard{crowd, folder, site.URL + "/crowd/"}
}

func node(t *testing.T, args ...string) []byte {
	t.Helper()
	if _, err := os.Stat("../node_modules/@msgpack/msgpack"); err != nil {
		t.Skip("needs the npm packages: run npm ci, as make test does")
	}
	// Listing what Node.js reads lets go test see an edit to it.
	for _, folder := range []string{"test", "../testdata/v1/wire"} {
		_, err := os.ReadDir(folder)
		must(t, err)
	}
	var log bytes.Buffer
	command := exec.CommandContext(t.Context(), "node", args...)
	command.Stderr = &log
	out, err := command.Output()
	if err != nil {
		t.Fatalf("node: %v\n%s%s", err, out, &log)
	}
	return out
}

func TestTheLibraryAndTheCodec(t *testing.T) {
	files, _ := filepath.Glob("test/*.test.js")
	node(t, append([]string{"--test"}, files...)...)
}

// held is what the JavaScript replica held after a message.
type held struct {
	Tick, Deltas uint32
	Closed       []string
	Hazards      []struct{ Spots [][3]float64 }
	People       []person
}

type person struct {
	ID, Key, Watching, Link             uint32
	Appearance                          uint16
	Player                              bool
	Config, State, Mood, Clip, Relation string
	Position, Velocity                  [3]float64
	Heading                             float64
}

func (p person) is(pose protocol.Pose) bool {
	near := func(a [3]float64, b r3.Vec) bool { return r3.Norm(r3.Sub(r3.Vec{X: a[0], Y: a[1], Z: a[2]}, b)) < 1e-5 }
	return near(p.Position, pose.Position) && near(p.Velocity, pose.Velocity) && math.Abs(p.Heading-pose.Heading) < 1e-5 &&
		p == person{pose.ID, pose.Key, pose.Watching, pose.Link, pose.Appearance, pose.Player,
			pose.Config.Name, pose.State, pose.Mood, pose.Clip, pose.Relation, p.Position, p.Velocity, p.Heading}
}

func TestTheReplicasAgreeOnALiveServer(t *testing.T) {
	y := serveYard(t, "")
	y.SetSpeed(2)
	var sessions [][]struct {
		Hex     string
		Replica *held
	}
	must(t, json.Unmarshal(node(t, "test/live.js", y.url+"ws", hostToken), &sessions))
	compared := 0
	for i, session := range sessions {
		var ours protocol.Replica
		for _, frame := range session {
			data, err := hex.DecodeString(frame.Hex)
			must(t, err)
			message, err := new(protocol.Decoder).Decode(data)
			must(t, err)
			must(t, ours.Apply(message))
			theirs := frame.Replica
			if theirs == nil {
				continue
			}
			if poses := ours.Latest(nil); theirs.Tick != ours.Tick() || theirs.Deltas != ours.Deltas() || len(theirs.Closed) != len(ours.Closed()) ||
				len(theirs.Hazards) != len(ours.Hazards()) || !slices.EqualFunc(theirs.People, poses, person.is) {
				t.Fatalf("client %d, at tick %d: JavaScript has %+v\nGo has %+v", i, ours.Tick(), theirs, poses)
			}
			compared += len(theirs.People)
		}
	}
	if t.Logf("%d poses agree", compared); len(sessions) != 4 || compared < 500 {
		t.Errorf("only %d poses of %d clients were compared", compared, len(sessions))
	}
}
