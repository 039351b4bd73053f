package save_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"skillsp/internal/save"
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
		t.Errorf("%s contains %.40q, want %q (%v)", path, got, want, err)
	}
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".*")); left != nil {
		t.Errorf("%s stays behind", left)
	}
}

// readableByOneMore is an access control list as Linux stores it: rw for the
// owner, and r for the group and for one more user, root.
const readableByOneMore = "\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x04\x00\x00\x00\x00\x00" +
	"\x04\x00\x04\x00\xff\xff\xff\xff" + "\x10\x00\x04\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff"

func setAttribute(t *testing.T, path, name, value string) {
	t.Helper()
	err := unix.Setxattr(path, name, []byte(value), 0)
	if errors.Is(err, unix.ENOTSUP) {
		t.Skip("this file system cannot hold ", name)
	}
	must(t, err)
}

func attributesOf(t *testing.T, path string) map[string]string {
	found, buffer := map[string]string{}, make([]byte, 4096)
	size, _ := unix.Listxattr(path, buffer)
	for _, name := range strings.FieldsFunc(string(buffer[:max(size, 0)]), func(r rune) bool { return r == 0 }) {
		size, err := unix.Getxattr(path, name, buffer)
		must(t, err)
		found[name] = string(buffer[:size])
	}
	return found
}

func TestAFileGainsNoReaderFromItsFolder(t *testing.T) {
	path := oldFile(t)
	before := attributesOf(t, path)
	setAttribute(t, filepath.Dir(path), "system.posix_acl_default", readableByOneMore)
	must(t, save.File(path, []byte("new")))
	if after := attributesOf(t, path); !maps.Equal(before, after) {
		t.Errorf("the attributes %q became %q", before, after)
	}
}

func TestOnlyTheContentChanges(t *testing.T) {
	for _, text := range []string{"", "short", "a text that is longer than the old"} {
		for _, kind := range []string{"plain", "symbolic link", "attribute"} {
			t.Run(kind, func(t *testing.T) {
				path := oldFile(t)
				// Only root can give a file away, and in a user namespace not even root.
				err := os.Chown(path, 1234, 5678)
				if !errors.Is(err, unix.EPERM) && !errors.Is(err, unix.EINVAL) {
					must(t, err)
				}
				through := path + "2"
				switch kind {
				case "symbolic link":
					must(t, os.Symlink("a", through))
				case "attribute":
					setAttribute(t, path, "user.tag", "x")
					setAttribute(t, path, "user.empty", "")
					setAttribute(t, path, "system.posix_acl_access", readableByOneMore)
					fallthrough
				default:
					through = path
				}
				var before, after unix.Stat_t
				attributes := attributesOf(t, path)
				must(t, errors.Join(unix.Stat(path, &before), save.File(through, []byte(text)), unix.Stat(path, &after)))
				wantText(t, path, text)
				if before.Uid != after.Uid || before.Gid != after.Gid || before.Mode != after.Mode || before.Nlink != after.Nlink {
					t.Errorf("%+v became %+v", before, after)
				}
				if now := attributesOf(t, path); !maps.Equal(now, attributes) {
					t.Errorf("the attributes %q became %q", attributes, now)
				}
			})
		}
	}
}

func TestRefusals(t *testing.T) {
	path := oldFile(t)
	must(t, errors.Join(os.Chmod(path, 0o444), os.Symlink("gone", path+"-link"), unix.Mkfifo(path+"-pipe", 0o600)))
	must(t, errors.Join(os.WriteFile(path+"-one", []byte("shared"), 0o600), os.Link(path+"-one", path+"-two")))
	for name, want := range map[string]string{
		"":        "read-only",
		"-one":    "hard-linked",
		"-link":   "broken link",
		"-pipe":   "not a regular file",
		"-none/b": "folder does not exist",
	} {
		err := save.File(path+name, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a%s: got %v, want %s", name, err, want)
		}
	}
	wantText(t, path, "the old text")
	wantText(t, path+"-one", "shared")
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	plain, dir := oldFile(t), filepath.Join(t.TempDir(), "new")
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	large := make([]byte, 2<<20)
	errs := []error{save.File(plain, large), save.Folder(dir, map[string]string{dir + "/a": "", dir + "/b/c": string(large)})}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	for _, err := range errs {
		if !errors.Is(err, syscall.EFBIG) {
			t.Errorf("got %v", err)
		}
	}
	wantText(t, plain, "the old text")
	if _, err := os.Stat(dir); err == nil {
		t.Error("a part of the folder stays")
	}
}

func TestNoSignalLeavesHalfAFile(t *testing.T) {
	texts := [][]byte{bytes.Repeat([]byte("a"), 1<<20), bytes.Repeat([]byte("b"), 2<<20)}
	if path := os.Getenv("WRITE_FOREVER"); path != "" {
		for i := 0; ; i++ {
			must(t, save.File(path, texts[i%2]))
			if i == 0 {
				_, _ = fmt.Fprintln(os.NewFile(3, "ready"))
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 24 {
		path, ending := oldFile(t), []syscall.Signal{syscall.SIGINT, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGKILL}[i%4]
		setAttribute(t, path, "user.tag", "x")
		ready, announce, err := os.Pipe()
		must(t, err)
		// A background job starts with SIGINT ignored, so reset the signals.
		child := exec.CommandContext(t.Context(), "env", "--default-signal", os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
		child.Env, child.ExtraFiles = []string{"WRITE_FOREVER=" + path}, []*os.File{announce}
		must(t, errors.Join(child.Start(), announce.Close()))
		_, err = bufio.NewReader(ready).ReadString('\n')
		must(t, errors.Join(err, ready.Close()))
		time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		must(t, child.Process.Signal(ending))
		err = child.Wait()
		if child.ProcessState.Sys().(syscall.WaitStatus).Signal() != ending {
			t.Errorf("%v ended it with %v", ending, err)
		}
		got, _ := os.ReadFile(path)
		left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".*"))
		if attributesOf(t, path)["user.tag"] != "x" {
			t.Errorf("%v took the attribute", ending)
		}
		// Only SIGKILL gives no time to remove the temporary file.
		if left != nil && ending != syscall.SIGKILL || !bytes.Equal(got, texts[0]) && !bytes.Equal(got, texts[1]) {
			t.Errorf("%v left %d bytes, and %q", ending, len(got), left)
		}
	}
}
