// Dist builds the archives of a release, and their checksums. Run it at the top of a checkout, through make dist.
//
// The same commit and the same Go give the same bytes; for the client, the C compiler and libraries count too.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/throng-crowd/throng/internal/atomicfile"
)

// manual is what goes with every program: the pages, and the files that they send the reader to.
var manual = []string{"LICENSE", "README.md", "docs", "examples", "web/client", "assets/characters"}

const sumsFile = "SHA256SUMS"

func main() {
	out := flag.String("out", "dist", "the folder to write")
	client := flag.Bool("client", true, "also build the client, for this platform")
	flag.Parse()
	log.SetFlags(0)

	var targets []target
	for _, platform := range flag.Args() {
		system, processor, ok := strings.Cut(platform, "/")
		if !ok {
			log.Fatalf("dist: %q is not a platform; write it like linux/amd64", platform)
		}
		targets = append(targets, target{"./cmd/throng", "throng", system, processor, false})
	}
	if *client {
		targets = append(targets, target{"./client-g3n", "client-g3n", runtime.GOOS, runtime.GOARCH, true})
	}
	if err := release(*out, targets); err != nil {
		log.Fatal("dist: ", err)
	}
}

// release builds everything before it writes anything, and then replaces the last release in the folder.
func release(folder string, targets []target) error {
	pages, err := collect(os.DirFS("."), manual)
	if err != nil {
		return err
	}
	var archives []*archive
	for _, t := range targets {
		log.Printf("building %s for %s/%s", t.name, t.system, t.processor)
		a, err := t.archive(pages)
		if err != nil {
			return err
		}
		archives = append(archives, a)
	}
	if err := publish(folder, archives); err != nil {
		return err
	}
	log.Printf("wrote %s, and the archives that it lists", filepath.Join(folder, sumsFile))
	return nil
}

func publish(folder string, archives []*archive) error {
	return atomicfile.Together(func(b *atomicfile.Batch) error {
		old, _ := os.ReadFile(filepath.Join(folder, sumsFile)) // there may be no last release
		for line := range strings.Lines(string(old)) {
			if fields := strings.Fields(line); len(fields) == 2 {
				b.Remove(filepath.Join(folder, filepath.Base(fields[1])))
			}
		}
		var sums []byte
		for _, a := range archives {
			hash := sha256.New()
			if err := b.Write(filepath.Join(folder, a.fileName()), func(w io.Writer) error { return a.write(io.MultiWriter(w, hash)) }); err != nil {
				return err
			}
			sums = fmt.Appendf(sums, "%x  %s\n", hash.Sum(nil), a.fileName())
		}
		return b.WriteBytes(filepath.Join(folder, sumsFile), sums)
	})
}

// collect reads files and folders, without what running or editing them leaves there.
func collect(root fs.FS, names []string) (files []file, err error) {
	for _, name := range names {
		err := fs.WalkDir(root, name, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			base := entry.Name()
			unwanted := base[0] == '.' || base == "baked" || base == "node_modules" || base == "testdata" || strings.HasSuffix(base, "_test.go")
			if unwanted && entry.IsDir() {
				return fs.SkipDir
			}
			if unwanted || !entry.Type().IsRegular() {
				return nil
			}
			data, err := fs.ReadFile(root, name)
			files = append(files, file{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
