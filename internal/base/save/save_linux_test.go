package save_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"skillsp/internal/base/save"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "a")
	must(t, os.WriteFile(path, []byte("the old text"), 0o640))
	return path
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %.40q, want %q (%v)", path, got, want, err)
	}
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".*")); left != nil {
		t.Errorf("%s stays behind", left)
	}
}

func TestOnlyTheContentChanges(t *testing.T) {
	for _, text := range []string{"", "short", "a text that is longer than the old"} {
		for _, kind := range []string{"plain", "hard link", "symbolic link", "attribute"} {
			t.Run(kind, func(t *testing.T) {
				path := oldFile(t)
				// Only root can give a file away, and in a user namespace not even root.
				if err := os.Chown(path, 1234, 5678); !errors.Is(err, unix.EPERM) && !errors.Is(err, unix.EINVAL) {
					must(t, err)
				}
				through := path + "2"
				switch kind {
				case "hard link":
					must(t, os.Link(path, through))
				case "symbolic link":
					must(t, os.Symlink("a", through))
				case "attribute":
					if err := unix.Setxattr(path, "user.tag", []byte("x"), 0); err != nil {
						t.Skip("this file system has no extended attributes: ", err)
					}
					fallthrough
				default:
					through = path
				}
				var before, after unix.Stat_t
				must(t, errors.Join(unix.Stat(path, &before), save.File(through, []byte(text)), unix.Stat(path, &after)))
				wantText(t, path, text)
				if before.Uid != after.Uid || before.Gid != after.Gid || before.Mode != after.Mode || before.Nlink != after.Nlink {
					t.Errorf("%+v became %+v", before, after)
				}
				if _, err := unix.Getxattr(path, "user.tag", nil); kind == "attribute" && err != nil {
					t.Error("the attribute is lost: ", err)
				}
			})
		}
	}
}

func TestRefusals(t *testing.T) {
	path := oldFile(t)
	must(t, errors.Join(os.Chmod(path, 0o444), os.Symlink("gone", path+"-link"), unix.Mkfifo(path+"-pipe", 0o600)))
	for name, want := range map[string]string{"": "read-only", "-link": "link to nothing", "-pipe": "not a regular file", "-none/b": "folder does not exist"} {
		if err := save.File(path+name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a%s: got %v, want %s", name, err, want)
		}
	}
	wantText(t, path, "the old text")
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	plain, linked, dir := oldFile(t), oldFile(t), filepath.Join(t.TempDir(), "new")
	must(t, os.Link(linked, linked+"2"))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	large := make([]byte, 2<<20)
	errs := []error{save.File(plain, large), save.File(linked, large), save.Folder(dir, map[string]string{dir + "/a": "", dir + "/b/c": string(large)})}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	for _, err := range errs {
		if !errors.Is(err, syscall.EFBIG) {
			t.Errorf("got %v", err)
		}
	}
	wantText(t, plain, "the old text")
	wantText(t, linked, "the old text")
	if _, err := os.Stat(dir); err == nil {
		t.Error("a part of the folder stays")
	}
}

func TestAnInterruptWaitsForTheWrite(t *testing.T) {
	texts := [][]byte{bytes.Repeat([]byte("a"), 1<<20), bytes.Repeat([]byte("b"), 2<<20)}
	if path := os.Getenv("WRITE_FOREVER"); path != "" {
		for i := 0; ; i++ {
			if must(t, save.File(path, texts[i%2])); i == 0 {
				_, _ = fmt.Fprintln(os.NewFile(3, "ready"))
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 12 {
		path, ending := oldFile(t), []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}[i/2%2]
		if i%2 == 0 {
			must(t, os.Link(path, path+"2"))
		}
		ready, announce, err := os.Pipe()
		must(t, err)
		// A job in the background inherits that SIGINT is ignored.
		child := exec.CommandContext(t.Context(), "env", "--default-signal", os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
		child.Env, child.ExtraFiles = []string{"WRITE_FOREVER=" + path}, []*os.File{announce}
		must(t, errors.Join(child.Start(), announce.Close()))
		_, err = bufio.NewReader(ready).ReadString('\n')
		must(t, errors.Join(err, ready.Close()))
		time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		must(t, child.Process.Signal(ending))
		if err := child.Wait(); child.ProcessState.Sys().(syscall.WaitStatus).Signal() != ending {
			t.Errorf("%v ended it with %v", ending, err)
		}
		got, _ := os.ReadFile(path)
		left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".*"))
		if left != nil || !bytes.Equal(got, texts[0]) && !bytes.Equal(got, texts[1]) {
			t.Errorf("%v left %d bytes, and %q", ending, len(got), left)
		}
	}
}
