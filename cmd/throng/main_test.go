package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/throng-crowd/throng/assets"
	"github.com/throng-crowd/throng/internal/cli"
	"github.com/throng-crowd/throng/internal/cli/clitest"
	"github.com/throng-crowd/throng/internal/scene"
	"github.com/throng-crowd/throng/internal/scene/shape"
	"github.com/throng-crowd/throng/internal/world"
)

// TestMain lets a test run the program in a process of its own, to send it signals.
func TestMain(m *testing.M) {
	if os.Getenv("THRONG_TEST_AS_PROGRAM") != "" {
		main()
	}
	os.Exit(m.Run())
}

func process(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), "THRONG_TEST_AS_PROGRAM=1")
	return cmd
}

// throng runs a command, holds it to an exit status, and returns what it printed.
func throng(t *testing.T, status int, args ...string) (out, log string) {
	t.Helper()
	return piped(t, "", status, args...)
}

func piped(t *testing.T, in string, status int, args ...string) (out, log string) {
	t.Helper()
	var stdout, stderr strings.Builder
	program := &cli.Program{Name: "throng", Description: description, In: strings.NewReader(in), Out: &stdout, Err: &stderr}
	if got := run(t.Context(), program, args); got != status {
		t.Fatalf("throng %v: exit status %d, want %d\n%s%s", args, got, status, &stdout, &stderr)
	}
	return stdout.String(), stderr.String()
}

// result runs a command with --json, and decodes all that it printed.
func result[T any](t *testing.T, status int, args ...string) (value T) {
	t.Helper()
	out, _ := throng(t, status, append(args, "--json")...)
	if err := json.Unmarshal([]byte(out), &value); err != nil {
		t.Fatalf("throng %v: %v in\n%s", args, err, out)
	}
	return value
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// obj returns meshes as the text of an OBJ file.
func obj(meshes ...scene.Mesh) string {
	var text strings.Builder
	for _, m := range meshes {
		for i := range m.Triangles() {
			a, b, c := m.Triangle(i)
			fmt.Fprintf(&text, "v %g %g %g\nv %g %g %g\nv %g %g %g\nf -3 -2 -1\n", a.X, a.Y, a.Z, b.X, b.Y, b.Z, c.X, c.Y, c.Z)
		}
	}
	return text.String()
}

// yard is 30 m square, with a house whose roof cannot be reached.
func yard() []scene.Mesh {
	return []scene.Mesh{shape.Floor(0, 0, 30, 30, 0), shape.Box(10, 10, 20, 20, 0, 4)}
}

func put(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// inYard moves to a new folder that holds a small world, with a user's cache of its own.
func inYard(t *testing.T) {
	t.Setenv("THRONG_CACHE", t.TempDir())
	t.Chdir(t.TempDir())
	put(t, "yard.obj", obj(yard()...))
	put(t, "world.json", `{"scene": {"file": "yard.obj"}, "light": {"quality": "draft", "texel": 4}}`)
}

func TestTheCommandLineKeepsItsPromises(t *testing.T) {
	clitest.Program[commands]{Name: "throng", Description: description, Options: []kong.Option{words}}.Check(t, "testdata/promises.txt")
	for word, flag := range map[string]string{"help": "--help", "help bake": "bake --help", "version": "--version"} {
		got, _ := throng(t, cli.Done, strings.Fields(word)...)
		if want, _ := throng(t, cli.Done, strings.Fields(flag)...); got != want {
			t.Errorf("%s gives\n%s\nand %s gives\n%s", word, got, flag, want)
		}
	}
}

func TestInitCopiesEveryBundledWorldWithItsComments(t *testing.T) {
	inYard(t)
	for _, name := range world.Bundled() {
		throng(t, cli.Done, "init", name, "mine/"+name)
		holds(t, read(t, "mine/"+name+"/world.json"), "// ", `"$schema"`)
		bundled, _ := fs.ReadDir(assets.Worlds, name)
		for _, file := range bundled {
			read(t, "mine/"+name+"/"+file.Name())
		}
		if _, err := world.Load("mine/"+name, world.Options{}); err != nil {
			t.Error(err)
		}
	}
}

func TestWrongUsageIsStatusTwo(t *testing.T) {
	for line, want := range map[string]string{
		"":                                  "Usage:",
		"bkae":                              `did you mean "bake"?`,
		"bake":                              "<world>",
		"bake town --outt x":                "--out",
		"bake town --threads=-1":            "--threads",
		"bake town --light dim":             "draft",
		"route town":                        "--pairs",
		"init level.obj":                    "<dir>",
		"export town --out x":               "--for",
		"export town --out x --for unreal":  "godot",
		"serve --at 25:00":                  "not a time of day",
		"serve --seed many":                 "--seed",
		"serve --listen 7777":               "127.0.0.1:7777",
		"bots ws://127.0.0.1:1 --players 0": "--players",
		"bots ws://127.0.0.1:1 --for ever":  "--for",
	} {
		out, log := throng(t, cli.Usage, strings.Fields(line)...)
		if holds(t, log, want); out != "" {
			t.Errorf("%s: printed a result: %s", line, out)
		}
	}
}

func TestAnEmptyNameIsNotTheDefaultWorld(t *testing.T) {
	for _, args := range [][]string{{"bake", ""}, {"check", ""}, {"init", "town", ""}} {
		_, log := throng(t, cli.Usage, args...)
		holds(t, log, "empty")
	}
}

func TestInitThenCheckThenExport(t *testing.T) {
	inYard(t)
	out, _ := throng(t, cli.Done, "init", "yard.obj", "my world")
	holds(t, out, "world.schema.json", "client-g3n 'my world'")
	if schema, _ := throng(t, cli.Done, "schema"); schema != read(t, "my world/world.schema.json") {
		t.Error("init and schema differ")
	}
	out, _ = throng(t, cli.Done, "check", "my world", "--strict")
	holds(t, out, "no mistakes, no warnings")
	_, log := throng(t, cli.Failed, "init", "yard.obj", "my world")
	holds(t, log, "already there")

	for _, target := range []string{"unity", "godot", "three", "gltf", "obj", "csv"} {
		written := result[struct{ Files []string }](t, cli.Done, "export", ".", "--for", target, "--out", target).Files
		if len(written) == 0 || read(t, written[0]) == "" || !strings.HasPrefix(written[0], target) {
			t.Errorf("%s: wrote %v", target, written)
		}
	}
}
