package hookcheck

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

func (f *File) noteUnknownEvent(key, value *tree.Node) {
	if key.Text == "hooks" {
		f.noteSecondWrapper(key, value)
		return
	}
	span := f.whole(key)
	if cause := f.whyUnsupported(key.Text); !cause.IsZero() {
		f.Note(rule.FieldValue, span, f.Lacking(driver.Alters), NeverRunsHooks, cause, message.New("Use another event, or remove them."))
		return
	}
	cause := message.New("there is no event %s", text.Quote(key.Text))
	near := hooks.Meant(strings.ReplaceAll(key.Text, " ", ""), namesOf(f.Format.Nested))
	// Other tools use the key hooks in frontmatter for lists of commands.
	hasEntries := slices.ContainsFunc(value.Elements(), func(entry *tree.Node) bool {
		return strings.HasSuffix(f.Path, ".json") || entry.Get("hooks") != nil || f.Format.Lenient && entry.Is(tree.Map)
	})
	switch {
	case near != "":
		f.Note(rule.FieldValue, span, driver.Alters, NeverRunsHooks, cause, message.New("Did you mean %s?", near), f.Renaming(key, near)...)
	case hasEntries:
		f.Note(rule.FieldValue, span, f.Lacking(driver.Advice), NeverRunsHooks, cause, message.New("That is fine if it is meant for a newer version."))
	}
}

// noteSecondWrapper notes events that are one level too deep. Each counts as a malformed entry.
func (f *File) noteSecondWrapper(key, events *tree.Node) {
	lost := NeverRunsHooks
	for _, pair := range events.Entries() {
		effect := f.malformedEffect(pair.Key.Text)
		if effect != SkipsHook && len(pair.Value.Elements()) > 0 {
			lost = effect
		}
	}
	f.Note(rule.HookShape, key.Span, driver.Drops, lost, message.New("the events are wrapped in a second key hooks"), message.New("Remove that level."))
}
