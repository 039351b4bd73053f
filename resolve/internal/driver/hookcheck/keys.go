package hookcheck

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

// This file notes the keys that a runtime ignores: misspelled ones, and those in the wrong place.

// ignoreEffect says what follows if a key is not read.
func (f *File) ignoreEffect(event, key string) message.Message {
	switch {
	case key == "matcher" && slices.Contains(f.ToolEvents, event):
		return message.New("run these hooks for every tool")
	case key == "matcher", key == "if":
		return message.New("run these hooks without this condition")
	default:
		return message.New("ignore this key")
	}
}

func (f *File) checkGroupKeys(group hooks.Group) {
	for _, pair := range driver.Capped(group.Entries()) {
		key := pair.Key.Text
		if _, known := group.Fields.Lookup(key); known {
			f.checkCondition(group.Event, pair)
			continue
		}
		if key == "if" && strings.TrimSuffix(pair.Value.Str(), "(*)") == group.Get("matcher").Str() {
			continue // the matcher says the same
		}
		lacksIt := func(hook hooks.Hook) bool { return hook.Reads(key) && hook.Get(key) == nil }
		hasIt := func(hook hooks.Hook) bool { return hook.Get(key) != nil }
		if slices.ContainsFunc(group.Hooks, lacksIt) && !slices.ContainsFunc(group.Hooks, hasIt) {
			cause := message.New("the key %s does nothing beside the list of hooks", key)
			advice := message.New("Move it into each hook.")
			if key == "if" && (!slices.Contains(f.ToolEvents, group.Event) || toolOfRule(pair.Value.Str()) == "") {
				cause = message.New("%s, and would never hold inside a hook", cause)
				advice = testInHook
			}
			if key == "once" && !strings.HasSuffix(f.Path, ".md") {
				advice = message.New("Only a skill's hook can run once, so have the script remember that it has run.")
			}
			f.noteMisplaced(group.Event, key, pair, cause, advice)
		} else {
			f.checkSpelling(group.Event, group.Node, pair, namesOf(group.Fields))
		}
	}
}

func (f *File) checkHandlerKeys(group hooks.Group, hook hooks.Hook) {
	for _, pair := range driver.Capped(hook.Entries()) {
		key := pair.Key.Text
		field, known := hook.Fields.Lookup(key)
		switch {
		case hook.Reads(key):
			f.checkCondition(group.Event, pair)
		case known:
			// A runtime may read more keys than it documents.
			cause := message.New("only a hook of type %s reads %s", message.Or(field.OnlyFor), key)
			f.Note(rule.FieldIgnored, pair.Key.Span, driver.Advice, f.ignoreEffect(group.Event, key), cause, message.New("Remove it."))
		case key == "matcher" && group.Get(key) == nil:
			cause := message.New("the key matcher does nothing inside a hook")
			f.noteMisplaced(group.Event, key, pair, cause, message.New("Move it up, beside the list of hooks."))
		default:
			f.checkSpelling(group.Event, hook.Node, pair, slices.DeleteFunc(namesOf(hook.Fields), func(name string) bool { return !hook.Reads(name) }))
		}
	}
}

func (f *File) noteMisplaced(event, key string, pair tree.Pair, cause, advice message.Message) {
	f.Note(rule.HookShape, pair.Key.Span, f.impactOfLosing(event, key, pair.Value), f.ignoreEffect(event, key), cause, advice)
}

// matcherSynonyms are what authors guess for the key matcher, in their plain form.
var matcherSynonyms = []string{"match", "pattern", "toolname", "toolmatcher"}

// checkSpelling notes an unknown key of a map that is close to one which the map does not set.
func (f *File) checkSpelling(event string, owner *tree.Node, pair tree.Pair, known []string) {
	unset := slices.DeleteFunc(known, func(key string) bool { return owner.Get(key) != nil })
	meant := hooks.Meant(pair.Key.Text, unset)
	if slices.Contains(unset, "matcher") && slices.Contains(matcherSynonyms, schema.PlainKey(pair.Key.Text)) {
		meant = "matcher"
	}
	if meant == "" {
		return
	}
	cause := message.New("%s is not a known key", text.Quote(pair.Key.Text))
	advice := message.New("Did you mean %s?", meant)
	fixes := f.Renaming(pair.Key, meant)
	if meant == "matcher" && pair.Value.Is(tree.List) {
		advice, fixes = message.New("Did you mean matcher? It takes one string, with | between the names."), nil
	}
	f.Note(rule.KeyNearMiss, pair.Key.Span, f.impactOfLosing(event, meant, pair.Value), f.ignoreEffect(event, meant), cause, advice, fixes...)
	f.Notes[len(f.Notes)-1].Mistake = pair.Key.Text
}

// impactOfLosing returns a remark for a value that changes nothing where it is read.
func (f *File) impactOfLosing(event, key string, value *tree.Node) driver.Impact {
	isEmpty := value.Is(tree.Null) || value.IsBool(false) || value.Is(tree.String) && value.Text == ""
	matchesAll := key == "matcher" && (value.Str() == "*" || value.Str() == ".*" || slices.Contains(eventsWithoutMatcher, event))
	if isEmpty || matchesAll {
		return driver.Remark
	}
	return driver.Alters
}

// eventsWithoutMatcher have nothing that a matcher could be compared with.
var eventsWithoutMatcher = []string{"Stop", "UserPromptSubmit"}
