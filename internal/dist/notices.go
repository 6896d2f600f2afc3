package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// remarks are what a module's licence files do not say themselves.
var remarks = map[string]string{
	"github.com/ajstarks/svgo": "SVGo is by Anthony Starks (https://github.com/ajstarks/svgo), and is used unchanged.",
	"github.com/g3n/engine": "G3N keeps four fonts with its cursors, so they are in this program, which never reads them:\n" +
		"FreeMono, FreeSans and FreeSansBold, © 2002-2012 GNU FreeFont contributors, under the GNU General Public License,\n" +
		"version 3 or later (https://www.gnu.org/licenses/gpl-3.0.txt; their source: https://www.gnu.org/software/freefont/);\n" +
		"and Material Icons, © 2015 Google, Inc., under the Apache License 2.0.",
	"github.com/golang/freetype": "Of its two licences, Throng takes the FreeType License.\n" +
		"Portions of this software are copyright © The FreeType Project (www.freetype.org). All rights reserved.",
}

// licenceName matches licence files, and the Go fonts' README, which holds theirs.
var licenceName = regexp.MustCompile(`(?i)(^|/)(licen[sc]e|copying|notice|patents)[^/]*$|licenses/[^/]+$|gofont/ttfs/README$`)

// notLinked matches what has a licence of its own, and is in no program of ours.
var notLinked = regexp.MustCompile(`(^|/)testdata$|^audio/windows$|^licenses/gpl.txt$|\.go$`)

// notices returns the licences of Go and of every module that the program is built from.
func (t target) notices() ([]byte, error) {
	root, err := t.goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed, err := t.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}\n{{end}}{{end}}", t.pkg)
	if err != nil {
		return nil, err
	}
	text := bytes.NewBufferString(t.name + " holds the following work of others, under these terms.\n")
	goLicence, err := fs.ReadFile(os.DirFS(strings.TrimSpace(string(root))), "LICENSE")
	if err != nil {
		return nil, fmt.Errorf("cannot find Go's own licence; build a release with Go from go.dev: %w", err)
	}
	fmt.Fprintf(text, "%s\n%s", heading("Go's runtime and standard library"), goLicence)
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		if module := strings.Split(strings.TrimSpace(line), "\t"); len(module) == 3 {
			if err := addNotice(text, module[0], module[1], os.DirFS(module[2])); err != nil {
				return nil, err
			}
		}
	}
	return text.Bytes(), nil
}

func heading(title string) string {
	return fmt.Sprintf("\n%s\n%s\n%[1]s\n", strings.Repeat("=", 78), title)
}

func addNotice(text *bytes.Buffer, module, version string, files fs.FS) error {
	text.WriteString(heading(module + " " + version))
	if remark, ok := remarks[module]; ok {
		fmt.Fprintf(text, "\n%s\n", remark)
	}
	licensed := false
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case notLinked.MatchString(name) && entry.IsDir():
			return fs.SkipDir
		case notLinked.MatchString(name) || entry.IsDir() || !licenceName.MatchString(name):
			return nil
		}
		data, err := fs.ReadFile(files, name)
		fmt.Fprintf(text, "\n--- %s\n\n%s", name, data)
		licensed = licensed || path.Dir(name) == "."
		return err
	})
	if err == nil && !licensed {
		return fmt.Errorf("%s has no licence file; learn its terms before a release holds it", module)
	}
	return err
}
