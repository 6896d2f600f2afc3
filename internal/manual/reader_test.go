package manual

import (
	"bufio"
	"context"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// manualAddress is where the pages say that a server is. A reader's own takes a free port.
const manualAddress = "127.0.0.1:7777"

var (
	saveAs  = regexp.MustCompile("`([^`]+)`:$")
	address = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

// reader does what a walk-through says, in a folder that stands for the checkout:
//
//   - a block after a line that ends in a file's name and a colon is saved as that file;
//   - each line of a block of sh is run, and must succeed with no warning, unless it is a check;
//   - a block of text is part of what the commands before it printed; see [says].
type reader struct {
	*testing.T
	dir     string
	server  string // its address, once there is one
	printed string // by the last block of commands
}

func follow(t *testing.T, name string, samples ...string) *reader {
	r := &reader{T: t, dir: t.TempDir()}
	for _, sample := range samples {
		data, err := os.ReadFile(filepath.Join(root, sample))
		if err != nil {
			t.Fatal(err)
		}
		r.save(sample, data)
	}
	for _, b := range readPage(t, name).blocks {
		switch file := saveAs.FindStringSubmatch(b.lead); {
		case b.language == "sh":
			r.printed = ""
			for _, command := range b.commands() {
				r.printed += r.run(command)
			}
		case b.language == "text":
			for want := range strings.Lines(b.text) {
				if !says(r.printed, want) {
					t.Errorf("%s:%d: want %q in:\n%s", name, b.line, want, r.printed)
				}
			}
		case file != nil:
			r.save(file[1], []byte(b.text))
		default:
			t.Fatalf("%s:%d: this block is no file, command or output", name, b.line)
		}
	}
	return r
}

func (r *reader) save(name string, data []byte) {
	name = filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(name, data, 0o666); err != nil {
		r.Fatal(err)
	}
}

func (r *reader) read(name string) []byte {
	r.Helper()
	data, err := os.ReadFile(filepath.Join(r.dir, name))
	if err != nil {
		r.Fatal(err)
	}
	return data
}

// run returns what a command printed.
func (r *reader) run(command string) string {
	r.Helper()
	if strings.Contains(command, manualAddress) && r.server == "" {
		r.Fatalf("%s: no server has been started", command)
	}
	args := words(strings.ReplaceAll(command, manualAddress, r.server))
	var cmd *exec.Cmd
	switch {
	case strings.HasPrefix(command, "throng serve"):
		return r.serve(args[1:])
	case args[0] == "throng":
		cmd = r.command(program(r.T, "throng"), args[1:]...)
	case args[0] == "client-g3n":
		cmd = r.client(args[1:])
	case args[0] == "go":
		cmd = r.command("go", args[1:]...)
		cmd.Dir = root
	default:
		r.Fatalf("%s: this test does not know that program", command)
	}
	out, err := cmd.CombinedOutput()
	if strings.HasPrefix(command, "throng check") && cmd.ProcessState.ExitCode() == 1 {
		return string(out) // the page says what it finds
	}
	if err != nil || args[0] == "throng" && strings.Contains(string(out), "warning:") {
		r.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

// command's time limit is only against hanging.
func (r *reader) command(name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(r.Context(), 8*time.Minute)
	r.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = r.dir
	cmd.Env = append(os.Environ(), "THRONG_CACHE="+filepath.Join(r.dir, "cache"), "THRONG_TOKEN=", "THRONG_HOST_TOKEN=")
	return cmd
}

// serve starts a server that lasts until the test ends, and returns what it printed up to its address.
func (r *reader) serve(args []string) (printed string) {
	cmd := r.command(program(r.T, "throng"), append(args, "--listen", "127.0.0.1:0")...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		cmd.Stderr = cmd.Stdout
		err = cmd.Start()
	}
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { cmd.Wait() })
	for lines := bufio.NewScanner(out); r.server == ""; r.server = address.FindString(printed) {
		if !lines.Scan() {
			r.Fatalf("throng %v ended:\n%s", args, printed)
		}
		printed += lines.Text() + "\n"
	}
	go io.Copy(io.Discard, out)
	return strings.ReplaceAll(printed, r.server, manualAddress)
}

// client opens a small window in place of the reader's, and closes it once the crowd is in.
func (r *reader) client(args []string) *exec.Cmd {
	if _, err := exec.LookPath("xvfb-run"); err != nil {
		r.Skip("xvfb-run is not installed; `make test` installs it")
	}
	args = append([]string{"-a", program(r.T, "client-g3n")}, args...)
	cmd := r.command("xvfb-run", append(args, "--listen", "127.0.0.1:0", "--size", "320x240", "--fps", "5", "--msaa", "off", "--screenshot", "seen.png")...)
	cmd.Env = append(cmd.Env, "LIBGL_ALWAYS_SOFTWARE=1")
	return cmd
}

var number = regexp.MustCompile(`\d+(?:[.,]\d+)*`)

// says reports whether some printed line holds the wanted one. An ellipsis stands for any text. Spacing may differ,
// and a number by a tenth, since another platform rounds differently and a crowd makes much of that.
func says(printed, want string) bool {
	want = strings.Join(strings.Fields(want), " ")
	parts := number.Split(want, -1)
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(regexp.QuoteMeta(part), "…", ".*")
	}
	pattern := regexp.MustCompile(strings.Join(parts, `\b(`+number.String()+`)`))
	for text := range strings.Lines(printed) {
		match := pattern.FindStringSubmatch(strings.Join(strings.Fields(text), " "))
		agrees := match != nil
		for i, figure := range number.FindAllString(want, -1) {
			agrees = agrees && math.Abs(value(match[i+1])-value(figure)) <= value(figure)/10
		}
		if agrees {
			return true
		}
	}
	return false
}

func value(figure string) float64 {
	v, _ := strconv.ParseFloat(strings.ReplaceAll(figure, ",", ""), 64)
	return v
}

func TestOutputIsComparedByItsWordsAndRoughlyByItsNumbers(t *testing.T) {
	const printed = "navmesh   1,200 polygons (0.3 s)\ndone\n"
	for want, agrees := range map[string]bool{
		"navmesh 1,150 polygons (… s)": true, "navmesh … (0.3 s)": true, "done": true,
		"navmesh 900 polygons": false, "… 200 polygons": false, "navmesh 1,200 triangles": false,
	} {
		if says(printed, want) != agrees {
			t.Errorf("%q: want %v", want, agrees)
		}
	}
}
