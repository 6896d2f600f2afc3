package main

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"path"
	"time"
)

// archive unpacks into one folder of its own name. It records no owner, and one time for all its files.
type archive struct {
	name  string
	zip   bool // and not a tar
	time  time.Time
	files []file
}

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

func (a *archive) fileName() string {
	if a.zip {
		return a.name + ".zip"
	}
	return a.name + ".tar.gz"
}

func (a *archive) write(w io.Writer) error {
	if a.zip {
		return a.writeZip(w)
	}
	return a.writeTar(w)
}

func (a *archive) writeZip(w io.Writer) error {
	packed := zip.NewWriter(w)
	for _, f := range a.files {
		header := &zip.FileHeader{Name: path.Join(a.name, f.name), Method: zip.Deflate, Modified: a.time}
		header.SetMode(f.mode)
		entry, err := packed.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return packed.Close()
}

func (a *archive) writeTar(w io.Writer) error {
	compressed := gzip.NewWriter(w)
	packed := tar.NewWriter(compressed)
	for _, f := range a.files {
		err := packed.WriteHeader(&tar.Header{Name: path.Join(a.name, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: a.time})
		if err == nil {
			_, err = packed.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(packed.Close(), compressed.Close())
}
