package files

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
)

func always(string) Way { return Always }

func TestASearchVisitsWhatAWalkVisits(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for seed := range uint64(20) {
		p := newPlayground(t, seed)
		for range 14 {
			p.change()
		}
		// There are more paths to a folder than MaxAliases, and "1-" is before "1/" as a text, but not in a walk.
		for i := range 2 * MaxAliases {
			dir := Child(p.root, fmt.Sprint(i/2, "-"[:i%2]))
			if err := errors.Join(os.Mkdir(dir, 0o755), os.Symlink(p.paths[p.r.IntN(2)], Child(dir, "link"))); err != nil {
				t.Fatal(err)
			}
		}
		var mu sync.Mutex
		want, got := map[string]int{}, map[string]int{}
		walker := Walker{View: NewView(), Way: always, Visit: func(dir string, _ []Entry, _ error) { want[dir]++ }}
		walker.Walk(p.root)
		walker.Search(p.root, func(dir string, _ []Entry, _ error) []string { return []string{dir} }, func(dir string) {
			mu.Lock()
			defer mu.Unlock()
			got[dir]++
		})
		if !maps.Equal(got, want) {
			t.Fatalf("after %v\ngot  %v\nwant %v", p.log, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
		}
	}
}

func TestTheJobsOfASearchRunTogetherAndListNothingTwice(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	root, outside := newPlayground(t, 0).root, newPlayground(t, 0).root
	for _, dir := range []string{Child(root, "a"), Child(root, "b"), Child(outside, "c"), Child(outside, "d")} {
		if err := os.MkdirAll(filepath.Join(dir, "x", "y", "z"), 0o755); err != nil {
			t.Fatal(err)
		}
		replace(t, Child(dir, "mark"), "text")
	}
	if err := os.Symlink(outside, Child(root, "link")); err != nil {
		t.Fatal(err)
	}
	view, counter := NewCountingView()
	marks := func(dir string, entries []Entry, _ error) []string {
		if has(entries, "mark") {
			return []string{dir}
		}
		return nil
	}
	meeting := make(chan bool)
	Walker{View: view, Way: always, Landmark: "mark"}.Search(root, marks, func(dir string) {
		select { // it blocks unless another job is running
		case meeting <- true:
		case <-meeting:
		}
		for at := filepath.Join(dir, "x", "y", "z"); at != Parent(dir); at = Parent(at) {
			_, _ = view.Scratch(dir).List(at)
		}
	})
	for dir, times := range counter.Listed() {
		if times > 1 && dir != root && dir != outside {
			t.Errorf("%s was listed %d times", dir, times)
		}
	}
}
