package terminal

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestJSONWithListPrintsWhatJSONDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	values := []any{
		1, "", "  null\n", "##[a", "\u202e\x7f<", "ghp_" + strings.Repeat("a1B2c3", 6), []string{},
		map[string]any{"a": nil, "b": []int{1, 2}},
	}
	random := func() any { return values[r.IntN(len(values))] }
	printed := func(write func(*Writer) error) string {
		var out strings.Builder
		w := New(Options{Stdout: &out})
		if err := errors.Join(write(w), w.Flush()); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	for range 500 {
		items := []any{}
		for range r.IntN(4) {
			items = append(items, random())
		}
		var whole, marked any = items, List{}
		for range r.IntN(4) {
			before, after := random(), random()
			whole = map[string]any{"a": before, "list": []any{whole}, "z": after}
			marked = map[string]any{"a": before, "list": []any{marked}, "z": after}
		}
		want := printed(func(w *Writer) error { return w.JSON(whole) })
		got := printed(func(w *Writer) error { return w.JSONWithList(marked, len(items), func(i int) any { return items[i] }) })
		if got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	}
}
