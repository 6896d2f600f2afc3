// Package clitest holds a program's command line to its promises.
package clitest

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/alecthomas/kong"

	"github.com/throng-crowd/throng/internal/cli"
)

// Program is a command line, whose grammar is G.
type Program[G any] struct {
	Name, Description string
	Options           []kong.Option
}

// Check holds the program to the list of its commands and flags in a file, and tries its help and its version.
func (p Program[G]) Check(t *testing.T, list string) {
	var surface []string
	model := kong.Must(new(G), p.Options...).Model
	for _, node := range append([]*kong.Node{model.Node}, model.Children...) {
		var command []string
		if node.Parent != nil {
			command = []string{node.Name}
		}
		surface = append(surface, surfaceOf(strings.Join(append([]string{p.Name}, command...), " "), node)...)
		p.checkExamples(t, command)
	}
	checkList(t, list, surface)
	p.checkVersion(t)
}

// surfaceOf lists what a script may have come to rely on: arguments, flags, their choices, defaults and variables.
func surfaceOf(command string, node *kong.Node) []string {
	usage := command
	for _, argument := range node.Positional {
		usage += " " + argument.Summary()
	}
	lines := []string{usage}
	for _, f := range node.Flags {
		flag := command + " --" + f.Name
		lines = append(lines, flag)
		for _, choice := range strings.FieldsFunc(f.Enum, func(r rune) bool { return r == ',' }) {
			lines = append(lines, flag+"="+choice)
		}
		for _, variable := range f.Envs {
			lines = append(lines, flag+" from $"+variable)
		}
		if f.Default != "" {
			lines = append(lines, flag+" defaults to "+f.Default)
		}
		if f.Required {
			lines = append(lines, flag+" is required")
		}
	}
	return lines
}

func checkList(t *testing.T, list string, surface []string) {
	data, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(string(data)), "\n")
	for _, line := range promised {
		if !slices.Contains(surface, line) {
			t.Errorf("this was released, and scripts rely on it; put it back: %s", line)
		}
	}
	for _, line := range surface {
		if !slices.Contains(promised, line) {
			t.Errorf("this is new; if it is to stay for good, add it to %s: %s", list, line)
		}
	}
}

func (p Program[G]) parse(args ...string) (parsed *kong.Context, status int, printed string) {
	var out strings.Builder
	program := &cli.Program{Name: p.Name, Description: p.Description, Out: &out, Err: &out}
	parsed, status = program.Parse(new(G), args, p.Options...)
	return parsed, status, out.String()
}

func (p Program[G]) checkExamples(t *testing.T, command []string) {
	_, status, help := p.parse(append(command, "--help")...)
	_, examples, _ := strings.Cut(help, "Example")
	own := 0
	for line := range strings.Lines(examples) {
		words := shellWords(line)
		if at := slices.Index(words, p.Name); at == 0 || at == 1 && strings.Contains(words[0], "=") {
			if parsed, _, why := p.parse(words[at+1:]...); parsed == nil {
				t.Errorf("the example %q does not parse: %s", line, why)
			} else if command == nil || words[at+1] == command[0] {
				own++
			}
		}
	}
	if status != cli.Done || own == 0 || strings.Contains(help, "${") {
		t.Errorf("%s %v: status %d and %d examples, in:\n%s", p.Name, command, status, own, help)
	}
}

// shellWords splits a line at spaces outside double quotes, up to any redirection.
func shellWords(line string) []string {
	line, _, _ = strings.Cut(line, " > ")
	quoted := false
	return strings.FieldsFunc(line, func(r rune) bool {
		quoted = quoted != (r == '"')
		return r == '"' || !quoted && unicode.IsSpace(r)
	})
}

func (p Program[G]) checkVersion(t *testing.T) {
	if _, status, text := p.parse("--version"); status != cli.Done || !strings.HasPrefix(text, p.Name+" ") || !strings.Contains(text, "throng.v1") {
		t.Errorf("--version: status %d, and:\n%s", status, text)
	}
	var version struct {
		Program, Version, Go, Platform, Wire string
		Formats                              map[string]int
	}
	_, _, text := p.parse("--version", "--json")
	if err := json.Unmarshal([]byte(text), &version); err != nil || version.Program != p.Name || version.Formats["world"] == 0 ||
		slices.Contains([]string{version.Version, version.Go, version.Platform, version.Wire}, "") {
		t.Errorf("--version --json: %v, in %s", err, text)
	}
}
