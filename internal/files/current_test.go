package files

import (
	"os"
	"reflect"
	"testing"
)

func TestAViewIsCurrentUntilAnAnswerChanges(t *testing.T) {
	for seed := range uint64(60) {
		p := newPlayground(t, seed)
		for range 20 {
			view := NewView()
			before := p.answers(view)
			if !view.IsCurrent() {
				t.Fatalf("after %v, a fresh view is not current", p.log)
			}
			p.change()
			if view.IsCurrent() && !reflect.DeepEqual(before, p.answers(NewView())) {
				t.Fatalf("after %v, an outdated view is current", p.log)
			}
		}
	}
}

func TestAWalkedFolderCanMakeAViewOutdated(t *testing.T) {
	p, view := newPlayground(t, 0), NewView()
	Walker{View: view, Way: func(string) Way { return Usual }, Visit: func(string, []Entry, error) {}}.Walk(p.root)
	if err := os.WriteFile(p.paths[0], nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if view.IsCurrent() {
		t.Error("the view is current without the new file")
	}
}
