// Package evals finds and reads the requests that an author keeps in a skill's evals/*.json files. It knows
// nothing about listings or rules.
package evals

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Folder is the name of the folder, inside a skill's folder, that contains the evals files.
const Folder = "evals"

const maxRequests = 10_000

const (
	queryKey   = "query"
	promptKey  = "prompt"
	triggerKey = "should_trigger"
)

// Paths returns the JSON files in a skill's evals folder, of any shape, sorted by name.
func Paths(view *files.View, skillDir string) []string {
	// Most skills have no such folder, and the listing of the skill's folder is already cached.
	entries, _ := view.List(skillDir)
	if _, ok := files.Find(entries, Folder); !ok {
		return nil
	}
	dir := files.Child(skillDir, Folder)
	entries, _ = view.List(dir)
	var paths []string
	for _, e := range entries {
		if e.Kind == files.Regular && isEvalsFile(e.Name) {
			paths = append(paths, files.Child(dir, e.Name))
		}
	}
	return paths
}

// SkillDir returns the folder of the skill that an evals file would belong to, by its path alone.
func SkillDir(path string) (string, bool) {
	dir := files.Parent(path)
	return files.Parent(dir), filepath.Base(dir) == Folder && isEvalsFile(filepath.Base(path))
}

func isEvalsFile(name string) bool {
	return name[0] != '.' && strings.EqualFold(filepath.Ext(name), ".json")
}

// Request is what a user might type, and whether the model should choose the skill for it.
type Request struct {
	Text          string
	Span          text.Span // of the string, with its quotes
	ShouldTrigger bool
}

// Document is one evals file. It is broken if it has problems, but may still have valid requests.
type Document struct {
	Known    bool // false for another tool's file, which has neither requests nor problems
	Requests []Request
	Problems []tree.Problem
}

type documentKey struct{}

// Of reads a file: a list of {"query", "should_trigger"}, or {"evals": [{"prompt"}]}.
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
	}
	return d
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
		case len(d.Requests)+len(d.Problems) == maxRequests:
			d.add(item.Pairs[0].Key, message.New("the file contains more than %s requests, which is skillsp's limit", message.Number(maxRequests)),
				message.New("Move the rest to another file."))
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
			d.Requests = append(d.Requests, Request{request.Text, request.Span, !trigger.IsBool(false)})
		}
	}
}

func (d *Document) add(at *tree.Node, cause, advice message.Message) {
	d.Problems = append(d.Problems, tree.Problem{Span: at.Span, Cause: cause, Advice: advice})
}
