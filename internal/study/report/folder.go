package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/throng-crowd/throng/internal/atomicfile"
	"github.com/throng-crowd/throng/internal/diag"
	"github.com/throng-crowd/throng/internal/study/record"
	"github.com/throng-crowd/throng/internal/study/report/chart"
)

// folder takes the plots and tables that stand beside the page. It paints the plots on all cores, and keeps their first error.
type folder struct {
	path    string
	batch   *atomicfile.Batch
	entries []entry

	painters sync.WaitGroup
	easels   chan struct{} // holds one for each painter
	failure  atomic.Pointer[error]
}

func newFolder(b *atomicfile.Batch, path string) *folder {
	return &folder{path: path, batch: b, easels: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// err returns the first error in writing a plot so far.
func (f *folder) err() error {
	if err := f.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// entry is a row of the folder's index.
type entry struct {
	File  string `csv:"file"`
	Title string `csv:"title"`
}

const indexFile = "index.csv"

// checkOut refuses a place for the page before the work is done, and keeps a run's own file from being replaced.
func checkOut(out string) error {
	at := diag.Place{File: out}
	if out == "" || isFolder(out) || os.IsPathSeparator(out[len(out)-1]) {
		return diag.Errorf(at, "this is a folder; name a file, such as %s", filepath.Join(out, "report.html"))
	}
	if ext := strings.ToLower(filepath.Ext(out)); slices.Contains([]string{".json", ".csv", ".txt", ".pdf"}, ext) {
		return diag.Errorf(at, "the report is HTML; end its name with .html instead of %s", ext)
	}
	return nil
}

// plot writes a drawing under its title and legend, as SVG and as PNG. Nobody else may paint the drawing, or change what it shows.
func (f *folder) plot(title string, keys []chart.Key, d chart.Drawing) {
	if f.err() != nil {
		return
	}
	d, stem := d.Captioned(title, keys), f.stem(title, ".png")
	f.entries = append(f.entries, entry{stem + ".png", title}, entry{stem + ".svg", title})
	path := filepath.Join(f.path, stem)
	f.easels <- struct{}{}
	f.painters.Go(func() {
		if err := cmp.Or(f.batch.WriteBytes(path+".png", d.PNG()), f.batch.WriteBytes(path+".svg", d.SVG())); err != nil {
			f.failure.CompareAndSwap(nil, &err)
		}
		<-f.easels
	})
}

// stem makes a title, which may hold any name of the user's, into a file name that is safe and not yet taken.
func (f *folder) stem(title, extension string) string {
	const longest = 60 // letters, of up to four bytes
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	base := strings.TrimSuffix(string(letters[:min(len(letters), longest)]), "-")
	stem := base
	for n := 2; f.has(stem + extension); n++ {
		stem = fmt.Sprintf("%s_%d", base, n)
	}
	return stem
}

func (f *folder) has(file string) bool {
	return slices.ContainsFunc(f.entries, func(e entry) bool { return e.File == file })
}

// writeTable writes the rows that fill adds as CSV. An error of fill's own comes back as it is.
func writeTable[T any](f *folder, file, title string, fill func(add func(T)) error, keys ...string) error {
	f.entries = append(f.entries, entry{file, title})
	var failure error
	err := f.batch.Write(filepath.Join(f.path, file), func(w io.Writer) error {
		table := record.NewTable[T](w, keys...)
		failure = fill(table.Add)
		return cmp.Or(failure, table.Flush())
	})
	return cmp.Or(failure, err)
}

// finish removes the files of an earlier report that this one lacks, and no others, and writes the index.
func (f *folder) finish() error {
	_ = record.Rows(f.path, indexFile, func(old entry) { // without an index there is nothing to remove
		if path := filepath.Join(f.path, old.File); old.File == filepath.Base(old.File) && filepath.IsLocal(old.File) && !f.has(old.File) && !isFolder(path) {
			f.batch.Remove(path)
		}
	})
	return writeTable(f, indexFile, "The files of the report", func(add func(entry)) error {
		for _, e := range f.entries {
			add(e)
		}
		return nil
	})
}

func (f *folder) paths() (paths []string) {
	for _, e := range f.entries {
		paths = append(paths, filepath.Join(f.path, e.File))
	}
	return paths
}
