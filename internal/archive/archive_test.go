package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"skillsp/internal/files"
)

func TestTheSameFilesGiveTheSameBytes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	write := func(mode os.FileMode, when time.Time) []byte {
		if err := errors.Join(os.WriteFile(path, []byte("a"), mode), os.Chmod(path, mode), os.Chtimes(path, when, when)); err != nil {
			t.Fatal(err)
		}
		data, _, err := Write(files.NewView(), "top", []Member{{"a", path}})
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	first := write(0o600, time.Unix(1e9, 0))
	if !bytes.Equal(first, write(0o664, time.Now())) {
		t.Error("the time or the write permission changes the archive")
	}
	if runtime.GOOS != "windows" && bytes.Equal(first, write(0o700, time.Unix(1e9, 0))) {
		t.Error("the executable bit does not change the archive")
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		entries int
		stated  uint64
		want    error
	}{
		{MaxEntries, 0, nil},
		{MaxEntries + 1, 0, errTooMany},
		{100_000, 0, errTooMany},
		{3, MaxSize / 2, errTooLarge},
		{2, 1 << 63, errTooLarge},
	} {
		var out bytes.Buffer
		writer := zip.NewWriter(&out)
		for i := range c.entries {
			if _, err := writer.CreateRaw(&zip.FileHeader{Name: strconv.Itoa(i), UncompressedSize64: c.stated}); err != nil {
				t.Fatal(err)
			}
		}
		if err := writer.Close(); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(bytes.NewReader(out.Bytes()), int64(out.Len())); !errors.Is(err, c.want) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}
