// Package csharp tests the C# replica, with Mono.
package csharp

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/throng-crowd/throng/server"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compile builds the replica with a program, and returns a function that runs that.
func compile(t *testing.T, main string) func(input string, args ...string) string {
	if _, err := exec.LookPath("mcs"); err != nil {
		t.Skip("needs Mono's mcs on the PATH")
	}
	run := func(input string, args ...string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Stdin = strings.NewReader(input)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", args[0], err, out)
		}
		return string(out)
	}
	sources, program := []string{"MessagePack.cs", "Fields.cs", "Model.cs", "Replica.cs", main}, filepath.Join(t.TempDir(), "program.exe")
	for _, source := range sources {
		_, err := os.Stat(source) // so that go test sees an edit
		must(t, err)
	}
	run("", append([]string{"mcs", "-warnaserror", "-langversion:6", "-out:" + program}, sources...)...)
	return func(input string, args ...string) string {
		return run(input, append([]string{"mono", program}, args...)...)
	}
}

type frame struct {
	Note, Hex        string
	Message, Replica any
}

func readGolden(t *testing.T) (golden struct{ Messages, Session, Refused []frame }) {
	text, err := os.ReadFile("../../testdata/v1/wire/golden.json")
	must(t, err)
	must(t, json.Unmarshal(text, &golden))
	return golden
}

func TestGoldenFrames(t *testing.T) {
	golden := readGolden(t)
	var input strings.Builder
	var wants []any
	var notes []string
	ask := func(verb string, f frame, want any) {
		fmt.Fprintln(&input, verb, f.Hex)
		wants, notes = append(wants, want), append(notes, f.Note)
	}
	replay := func(session []frame) {
		ask("welcome", session[0], session[0].Replica)
		for _, f := range session[1:] {
			ask("apply", f, f.Replica)
		}
	}
	for _, f := range golden.Messages {
		ask("echo", f, f.Message)
		for end := 2; end < min(len(f.Hex), 400); end += 2 {
			ask("echo", frame{Note: "cut short", Hex: f.Hex[:end]}, "refused")
		}
	}
	replay(golden.Session)
	for _, f := range golden.Refused {
		replay(golden.Session[:2])
		ask("apply", f, "refused")
	}

	lines := strings.Fields(compile(t, "testdata/Replay.cs")(input.String()))
	if len(lines) != len(wants) {
		t.Fatalf("%d answers to %d frames", len(lines), len(wants))
	}
	for i, line := range lines {
		var got any
		packed, err := hex.DecodeString(line)
		must(t, err)
		must(t, msgpack.Unmarshal(packed, &got))
		if !agree(got, wants[i]) {
			t.Errorf("%s:\n got %v\nwant %v", notes[i], got, wants[i])
		}
	}
}

func agree(got, want any) bool {
	switch got := got.(type) {
	case int8:
		return agree(float64(got), want)
	case float64:
		number, ok := want.(float64)
		return ok && math.Abs(got-number) <= 1e-5
	case []any:
		list, ok := want.([]any)
		return ok && slices.EqualFunc(got, list, agree)
	case map[string]any:
		fields, ok := want.(map[string]any)
		return ok && maps.EqualFunc(got, fields, agree)
	}
	return got == want
}

func TestWalkingOnALiveServer(t *testing.T) {
	walk := compile(t, "Walk.cs")
	t.Setenv("THRONG_CACHE", t.TempDir())
	t.Setenv("THRONG_TOKEN", "sesame")
	crowd, err := server.New(t.Context(), server.Options{World: "../../web/testdata/yard", Token: "sesame", NoWatch: true, Logger: slog.New(slog.DiscardHandler)})
	must(t, err)
	site := httptest.NewServer(crowd.Handler())
	defer site.Close()
	defer crowd.Close()
	crowd.SetSpeed(4)
	go crowd.Run(t.Context())
	if out := walk("", "ws"+strings.TrimPrefix(site.URL, "http")+"/ws"); !regexp.MustCompile(`^walked 3\.2 m in yard, among [1-9]\d* others`).MatchString(out) {
		t.Errorf("it printed %q", out)
	}
}
