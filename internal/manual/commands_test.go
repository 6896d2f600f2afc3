package manual

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// eachCommand calls a function with the words of every line of the manual that may be typed at a shell.
func eachCommand(t *testing.T, visit func(p page, b block, words []string)) {
	for _, p := range readManual(t) {
		for _, b := range p.blocks {
			if b.language == "" || b.language == "sh" {
				for _, command := range b.commands() {
					visit(p, b, words(command))
				}
			}
		}
	}
}

// With --help, a program reads its command and its flags, and does nothing.
func TestOurProgramsUnderstandEveryCommand(t *testing.T) {
	count := 0
	eachCommand(t, func(p page, b block, words []string) {
		at := slices.IndexFunc(words, func(w string) bool { return programs[strings.TrimPrefix(w, "bin/")] != nil })
		if at < 0 || at > 0 && words[0] != "xvfb-run" && !strings.Contains(words[0], "=") {
			return
		}
		count++
		if out, err := exec.Command(program(t, path.Base(words[at])), append(words[at+1:], "--help")...).CombinedOutput(); err != nil {
			t.Errorf("%s:%d: %s: %v\n%s", p.path, b.line, strings.Join(words, " "), err, out)
		}
	})
	if count < 50 {
		t.Errorf("found only %d commands", count)
	}
}

func TestTheMakefileHasEveryTargetAndVariable(t *testing.T) {
	makefile, err := os.ReadFile(path.Join(root, "Makefile"))
	if err != nil {
		t.Fatal(err)
	}
	eachCommand(t, func(p page, b block, words []string) {
		if len(words) == 0 || words[0] != "make" {
			return
		}
		for _, w := range words[1:] {
			pattern := `(?m)^` + regexp.QuoteMeta(w) + `:`
			if name, _, sets := strings.Cut(w, "="); sets {
				pattern = `\b` + regexp.QuoteMeta(name) + `\b`
			}
			if !regexp.MustCompile(pattern).Match(makefile) {
				t.Errorf("%s:%d: the Makefile knows nothing of %s", p.path, b.line, w)
			}
		}
	})
}

func TestGoCommandsNameFoldersThatExist(t *testing.T) {
	eachCommand(t, func(p page, b block, words []string) {
		for _, w := range words {
			if words[0] != "go" || !strings.HasPrefix(w, "./") {
				continue
			}
			if _, err := os.Stat(path.Join(root, strings.TrimSuffix(w, "..."))); err != nil {
				t.Errorf("%s:%d: there is no %s", p.path, b.line, w)
			}
		}
	})
}
