package manual

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	code        = regexp.MustCompile("`[^`]*`")
	target      = regexp.MustCompile(`\]\(([^)]*)\)`)
	heading     = regexp.MustCompile(`^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

type link struct {
	line         int
	file, anchor string // the file's path is from the root
}

// links returns those that stay in the repository.
func (p page) links() (links []link) {
	for _, l := range p.prose {
		for _, match := range target.FindAllStringSubmatch(code.ReplaceAllString(l.text, ""), -1) {
			switch file, anchor, _ := strings.Cut(match[1], "#"); {
			case file == "":
				links = append(links, link{l.number, p.path, anchor})
			case !strings.Contains(file, "://"):
				links = append(links, link{l.number, path.Join(path.Dir(p.path), file), anchor})
			}
		}
	}
	return links
}

// anchors returns those that GitHub gives the headings.
func (p page) anchors() map[string]bool {
	anchors := map[string]bool{}
	for _, l := range p.prose {
		if match := heading.FindStringSubmatch(l.text); match != nil {
			plain := punctuation.ReplaceAllString(strings.ToLower(target.ReplaceAllString(match[1], "")), "")
			first := strings.ReplaceAll(plain, " ", "-")
			anchor := first
			for n := 1; anchors[anchor]; n++ {
				anchor = first + "-" + strconv.Itoa(n)
			}
			anchors[anchor] = true
		}
	}
	return anchors
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages, anchors := readManual(t), map[string]map[string]bool{}
	for _, p := range pages {
		anchors[p.path] = p.anchors()
	}
	for _, p := range pages {
		for _, l := range p.links() {
			if _, err := os.Stat(path.Join(root, l.file)); err != nil {
				t.Errorf("%s:%d: there is no %s", p.path, l.line, l.file)
			} else if l.anchor != "" && !anchors[l.file][l.anchor] {
				t.Errorf("%s:%d: %s has no heading #%s", p.path, l.line, l.file, l.anchor)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	listed := map[string]bool{"README.md": true}
	for _, l := range readPage(t, "README.md").links() {
		listed[l.file] = true
	}
	pages := readManual(t)
	for _, p := range pages {
		for _, l := range p.links() {
			if path.Dir(l.file) != "docs" && listed[p.path] {
				listed[l.file] = true // an example's own page needs only a link from the manual
			}
		}
	}
	for _, p := range pages {
		if !listed[p.path] {
			t.Errorf("%s is missing from the README's table", p.path)
		}
	}
}

func TestEveryPictureIsShown(t *testing.T) {
	shown := map[string]bool{}
	for _, p := range readManual(t) {
		for _, l := range p.links() {
			shown[filepath.Join(root, l.file)] = true
		}
	}
	pictures, _ := filepath.Glob(filepath.Join(root, "docs", "*.png"))
	if len(pictures) == 0 {
		t.Fatal("found no pictures")
	}
	for _, picture := range pictures {
		if !shown[picture] {
			t.Errorf("no page shows %s", picture)
		}
	}
}
