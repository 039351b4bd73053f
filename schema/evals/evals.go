// Package evals finds and reads the requests with which authors test their skills: JSON files, and the cases of
// `claude plugin eval`. It knows nothing about listings or rules, nor which skill a name means.
package evals

import (
	"errors"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

const maxRequests = 10_000

const (
	queryKey   = "query"
	promptKey  = "prompt"
	triggerKey = "should_trigger"
)

// Request is what a user might type, and whether the model should choose the skill for it.
type Request struct {
	Text          string
	Span          text.Span // of the string, with its quotes
	ShouldTrigger bool
	Skill         Name // zero unless the entry itself says which skill it is for
}

// Name is a skill's name in a file.
type Name struct {
	Text string
	Span text.Span // without quotes
}

// Document is one JSON file. It is broken if it has problems, but may still have valid requests.
type Document struct {
	Known    bool // false for another tool's file, which has neither requests nor problems
	Skill    Name // zero unless the file says which skill it is for
	Requests []Request
	Problems []tree.Problem
	// Skipped has the entries that cannot be used, but that may be right for the tool that they were written for.
	Skipped []tree.Problem
}

type documentKey struct{}

// Of reads a JSON file.
func Of(file *files.File) Document {
	return memo.Of(&file.Derived, documentKey{}, func() Document {
		switch {
		case errors.Is(file.Err, files.ErrTooLarge):
			return Document{} // data or results, which nobody writes by hand
		case file.Err != nil:
			return Document{Known: true, Problems: []tree.Problem{{Cause: message.Of(file.Err)}}}
		}
		return parse(file.Text)
	})
}

var (
	anyKey   = memo.Regexp(`"[^"\n]*"\s*:`)
	knownKey = memo.Regexp(`\bshould_trigger\b|"evals"\s*:\s*\[|^\x{FEFF}?\s*\[\s*\{\s*"query"`)
)

func parse(src string) Document {
	d := parseJSON(tree.FromUTF16(src))
	problem, ok := tree.NotUTF8(src)
	if ok && d.Known {
		return Document{Known: true, Problems: []tree.Problem{problem}}
	}
	return d
}

func parseJSON(src string) Document {
	json := tree.ParseLargeJSON(src)
	if len(json.Problems) > 0 {
		// Without a syntax tree, only the keys can show which tool the file is for.
		if anyKey().MatchString(src) && !knownKey().MatchString(src) {
			return Document{}
		}
		return Document{Known: true, Problems: json.Problems}
	}
	var d Document
	if items := json.Root.Elements(); anyHas(items, queryKey, triggerKey) {
		d.read(items, queryKey)
	} else if items := json.Root.Get("evals").Elements(); anyHas(items, promptKey) {
		d.read(items, promptKey)
	} else {
		d.readVariant(json.Root)
		d.Skipped, d.Problems = append(d.Skipped, d.Problems...), nil
	}
	d.Skill = nameIn(json.Root, "skill_name", "skill")
	return d
}

// nameIn returns the first string that a map has under one of some keys.
func nameIn(n *tree.Node, keys ...string) Name {
	for _, key := range keys {
		if value := n.Get(key); value.Str() != "" {
			return Name{value.Text, text.Span{Start: value.Span.Start + 1, End: value.Span.End - 1}}
		}
	}
	return Name{}
}

// anyHas reports whether one item has all the keys. Other tools use each of them alone.
func anyHas(items []*tree.Node, keys ...string) bool {
	return slices.ContainsFunc(items, func(item *tree.Node) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return item.Get(key) == nil })
	})
}

// read collects the requests from items that have their text under key.
func (d *Document) read(items []*tree.Node, key string) {
	d.Known = true
	for _, item := range items {
		request, trigger := item.Get(key), item.Get(triggerKey)
		switch {
		case request == nil && trigger == nil:
			// A comment, or an eval of another kind, such as a conversation.
		case len(d.Requests)+len(d.Problems)+len(d.Skipped) >= maxRequests:
			d.addTooMany(item.Pairs[0].Key)
			return
		case request == nil:
			d.add(item.Pairs[0].Key, message.New("this entry has no %s", text.Quote(key)), message.New("Add the words that a user would type."))
		case !request.Is(tree.String):
			d.add(request, message.New("%s is %s, not a string", text.Quote(key), request.Kind.Message()),
				message.New("Write the words that a user would type."))
		case strings.TrimSpace(request.Text) == "":
			d.add(request, message.New("%s is empty", text.Quote(key)), message.New("Write the words that a user would type."))
		case trigger == nil && key == queryKey:
			d.add(request, message.New("this request has no %s", text.Quote(triggerKey)), message.New("Add it, as true or false."))
		case trigger != nil && !trigger.Is(tree.Bool):
			d.add(trigger, message.New("%s is %s, not a boolean", text.Quote(triggerKey), trigger.Kind.Message()),
				message.New("Write true or false, without quotes."))
		default:
			d.accept(item, request, trigger)
		}
	}
}

// saysWhether matches the keys with which other tools say whether a skill should be chosen.
var saysWhether = memo.Regexp(`(?i)^(should|expect(ed|s)?|must)[_-]?(not[_-]?)?(trigger|activat|fire|invoke|skill)|^(is_)?negative$`)

// accept adds a valid entry. Without should_trigger it is a task for the skill, unless another key may say otherwise.
func (d *Document) accept(item, request, trigger *tree.Node) {
	r := Request{Text: request.Text, Span: request.Span, ShouldTrigger: !trigger.IsBool(false)}
	if r.ShouldTrigger {
		r.Skill = nameIn(item, "expected_skill")
	}
	if trigger == nil && r.Skill.Text == "" {
		for _, pair := range item.Pairs {
			if saysWhether().MatchString(pair.Key.Text) {
				cause := message.New("this entry has %s, and skillsp reads only %s", text.Quote(pair.Key.Text), text.Quote(triggerKey))
				d.Skipped = append(d.Skipped, tree.Problem{Span: pair.Key.Span, Cause: cause})
				return
			}
		}
	}
	d.Requests = append(d.Requests, r)
}

func (d *Document) addTooMany(at *tree.Node) {
	d.add(at, message.New("the file contains more than %s requests, which is skillsp's limit", message.Number(maxRequests)),
		message.New("Move the rest to another file."))
}

func (d *Document) add(at *tree.Node, cause, advice message.Message) {
	d.Problems = append(d.Problems, tree.Problem{Span: at.Span, Cause: cause, Advice: advice})
}
