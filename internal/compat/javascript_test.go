package compat

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These rely on the layout that Biome keeps the library in.
var (
	reexport    = regexp.MustCompile(`(?m)^export (\*|\{[^}]*\}) from "\./(.*)";`)
	declaration = regexp.MustCompile(`(?m)^export (?:async )?(class|function|const) (\w+)`)
	member      = regexp.MustCompile(`(?m)^  (?:async |get |static )?(\w+)(\(| =|;)|^    this\.(\w+) =`)
)

func TestTheJavaScriptAPIIsAsListed(t *testing.T) {
	read := func(name string) string { return string(must(os.ReadFile(root + "web/client/" + name))) }
	var entries []string
	for _, line := range reexport.FindAllStringSubmatch(read("throng.js"), -1) {
		text, names := read(line[2]), regexp.MustCompile(`\w+`).FindAllString(line[1], -1)
		for _, at := range declaration.FindAllStringSubmatchIndex(text, -1) {
			kind, name := text[at[2]:at[3]], text[at[4]:at[5]]
			if line[1] != "*" && !slices.Contains(names, name) {
				continue
			}
			if entries = append(entries, kind+" "+name); kind == "class" {
				body, _, _ := strings.Cut(text[at[1]:], "\n}")
				entries = append(entries, classMembers(name, body)...)
			}
		}
	}
	checkListing(t, "javascript.txt", entries)
}

func classMembers(class, body string) (entries []string) {
	for _, m := range member.FindAllStringSubmatch(body, -1) {
		switch {
		case m[1] == "constructor":
		case m[2] == "(":
			entries = append(entries, "class "+class+", "+m[1]+"()")
		default:
			entries = append(entries, "class "+class+", "+m[1]+m[3])
		}
	}
	return entries
}
