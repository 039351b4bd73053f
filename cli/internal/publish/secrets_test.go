package publish

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestArchivesAndLargeFilesAreSearched(t *testing.T) {
	key := "\nAKIA" + strings.Repeat("Q7", 8)
	const found = "something in line 2 has the format of a real AWS key"
	written := func(out *bytes.Buffer, w io.Writer, content string, end io.Closer, err error) string {
		if _, failure := io.WriteString(w, content); errors.Join(err, failure, end.Close()) != nil {
			t.Fatal("cannot make the archive")
		}
		return out.String()
	}
	zipped := func(content string) string {
		var out bytes.Buffer
		writer := zip.NewWriter(&out)
		w, err := writer.Create("in")
		return written(&out, w, content, writer, err)
	}
	tarred := func(content string) string {
		var out bytes.Buffer
		w := tar.NewWriter(&out)
		return written(&out, w, content, w, w.WriteHeader(&tar.Header{Name: "in", Size: int64(len(content))}))
	}
	gzipped := func(content string) string {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		return written(&out, w, content, w, nil)
	}
	for _, c := range []struct{ name, content, want string }{
		{"large.log", strings.Repeat("word ", 1<<20) + key, found},
		{"a.docx", zipped(key), "in: " + found},
		{"a.tar.gz", gzipped(tarred(key)), "a.tar: in: " + found},
		{"clean.tar.gz", gzipped(tarred("word")), ""},
		{"cut.gz", gzipped(key)[:15], "it cannot be searched for keys, because it is damaged or encrypted"},
		{"a.7z", "7z\xbc\xaf\x27\x1c", "it cannot be searched for keys, because skillsp cannot unpack its format"},
		{"deep.zip", zipped(zipped(zipped(zipped(zipped(key))))), "in: in: in: in: it cannot be searched for keys, because its archives are nested too deeply"},
	} {
		got, err := secretIn(c.name, io.NewSectionReader(strings.NewReader(c.content), 0, int64(len(c.content))))
		if got.String() != c.want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, err, c.want)
		}
	}
}
