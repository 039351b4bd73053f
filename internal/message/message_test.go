package message_test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/message"
)

func TestEnglish(t *testing.T) {
	abc, none := []string{"a", "b", "c"}, message.Message{}
	for want, m := range map[string]message.Message{
		"":                        message.Sentences(none, message.And([]string{}), message.Verbatim("")),
		"100% of %d":              message.New("100%% of %s", "%d"),
		"b before a":              message.New("%[2]s before %[1]s", "a", "b"),
		"line 1200, 1,200 skills": message.New("line %d, %s", 1200, message.Count(1200, "skill")),
		"1 skill":                 message.Count(1, "skill"),
		"-123,456":                message.New("%s", message.Number(-123456)),
		"a":                       message.Or(abc[:1]),
		"a or b":                  message.Or(abc[:2]),
		"a, b and c":              message.AndMore(abc, 3),
		"a, b or 1 more":          message.OrMore(abc, 2),
		"a and 2 more":            message.AndMore(abc, 1),
		"A key is lost. Add it.":  message.Sentences(message.Sentence(message.New("a key is lost")), none, message.New("Add it.")),
		"skillsp stops.":          message.Sentence(message.New("skillsp stops")),
		"x; y":                    message.Clauses(none, message.New("x"), message.New("y")),
	} {
		if got := m.String(); got != want || m.IsZero() != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMessagesAreEqualByValue(t *testing.T) {
	made := func(name string) message.Message {
		return message.New("%s fails: %s", message.And([]string{"a", name}), errors.New(name))
	}
	seen := map[message.Message]bool{made("b"): true}
	if !seen[made("b")] || seen[made("c")] {
		t.Errorf("a map with %s answers %t for it, and %t for %s", made("b"), seen[made("b")], seen[made("c")], made("c"))
	}
}

func TestArgumentsAreFoundAndReplacedByType(t *testing.T) {
	path := message.Path{Full: "/p/the skill.md", Shown: "the skill.md"}
	skill, command := message.New("skill"), message.New("command")
	m := message.New("the %s %s is in %s", skill, "skill", message.And([]message.Path{path, path}))
	if got := m.Paths(); !slices.Equal(got, []message.Path{path, path}) {
		t.Errorf("the paths are %v", got)
	}
	m = message.Map(m, func(inner message.Message) message.Message {
		if inner == skill {
			return command
		}
		return inner
	})
	if got, want := message.Map(m, strings.ToUpper).String(), "the command SKILL is in the skill.md and the skill.md"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnErrorKeepsItsMessageAndItsCause(t *testing.T) {
	err := message.Errorf("cannot read %s: %w", "a.md", fs.ErrNotExist)
	want := message.New("cannot read %s: %s", "a.md", fs.ErrNotExist)
	if message.Of(err) != want || err.Error() != "cannot read a.md: file does not exist" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %q, which wraps its cause: %t", err, errors.Is(err, fs.ErrNotExist))
	}
}
