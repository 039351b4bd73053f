package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"time"
)

// A file is a package, or an entry in one.
type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// One time for all entries makes the packages of a release the same in every build.
var entryTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// tarball puts the entries into the folder that npm expects.
func tarball(entries []file) []byte {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	w := tar.NewWriter(compressed)
	for _, f := range entries {
		must(w.WriteHeader(&tar.Header{Name: "package/" + f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: entryTime}))
		_, err := w.Write(f.data)
		must(err)
	}
	must(w.Close())
	must(compressed.Close())
	return packed.Bytes()
}

func zipped(entries []file) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, f := range entries {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: entryTime}
		header.SetMode(f.mode())
		entry, err := w.CreateHeader(header)
		must(err)
		_, err = entry.Write(f.data)
		must(err)
	}
	must(w.Close())
	return packed.Bytes()
}

// must is for writes into memory, which only a mistake in this program can make fail.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
