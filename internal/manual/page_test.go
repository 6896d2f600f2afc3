// Package manual holds the tests of the README and the pages under docs: their links, their commands, their
// examples of JSON, and the walk-throughs, which are run as they are written.
package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// page is a Markdown file, split into its prose and its code.
type page struct {
	path   string // from the root, with slashes
	prose  []line
	blocks []block
}

type line struct {
	number int
	text   string
}

// block is fenced code, or indented code, whose language is then empty.
type block struct {
	line     int
	language string
	lead     string // the last line of prose before it
	text     string
}

func readPage(t *testing.T, name string) page {
	t.Helper()
	data, err := os.ReadFile(path.Join(root, name))
	if err != nil {
		t.Fatal(err)
	}
	p := page{path: name}
	lines := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
	lead := ""
	for i := 0; i < len(lines); i++ {
		b := block{line: i + 1, lead: lead}
		if language, fenced := strings.CutPrefix(lines[i], "```"); fenced {
			length := slices.Index(lines[i+1:], "```")
			if length < 0 {
				t.Fatalf("%s:%d: this block does not end", name, b.line)
			}
			b.language, b.text = language, strings.Join(lines[i+1:i+1+length], "\n")+"\n"
			i += length + 1
		} else if indented(lines[i]) && i > 0 && lines[i-1] == "" {
			for ; i < len(lines) && indented(lines[i]); i++ {
				b.text += lines[i][4:] + "\n"
			}
		} else {
			if lines[i] != "" {
				p.prose, lead = append(p.prose, line{i + 1, lines[i]}), lines[i]
			}
			continue
		}
		p.blocks, lead = append(p.blocks, b), ""
	}
	return p
}

func indented(text string) bool { return strings.HasPrefix(text, "    ") }

// readManual returns every page in the repository.
func readManual(t *testing.T) (pages []page) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata", "bin", "dist"}, entry.Name()):
			return fs.SkipDir
		case path.Ext(name) == ".md":
			pages = append(pages, readPage(t, name))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

var comment = regexp.MustCompile(`\s+# .*`)

// commands returns a block's lines, as a shell takes them.
func (b block) commands() (commands []string) {
	for text := range strings.Lines(strings.ReplaceAll(b.text, "\\\n", "")) {
		if text = strings.TrimSpace(comment.ReplaceAllString(strings.TrimPrefix(text, "$ "), "")); text != "" {
			commands = append(commands, text)
		}
	}
	return commands
}

var word = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

// words splits a command, less any redirection of its output.
func words(command string) []string {
	list := word.FindAllString(command, -1)
	if end := slices.IndexFunc(list, func(w string) bool { return w == ">" || w == "|" || w == "&" }); end >= 0 {
		list = list[:end]
	}
	for i, w := range list {
		list[i] = strings.Trim(w, `"'`)
	}
	return list
}
