package xref

import (
	"context"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file finds the commands and subagents that a text names. Skills have Mentions.

// CallablesFor returns what a file can call in the runtime that has plugins and subagents.
func CallablesFor(snapshot *workspace.Snapshot, path string) resolve.Callables {
	callables, _ := snapshot.Site(path).Callables(resolve.PluginFormat(), path)
	return callables
}

// Invoked is a place that calls a command or a subagent.
type Invoked struct {
	paths.Target
	Callable resolve.Callable
}

// Declaration returns where the file of what is called gives its name. The path is "" for a built-in one.
func (i Invoked) Declaration() paths.Target {
	return paths.Target{Path: i.Callable.Path, Span: i.Callable.Span}
}

func invokedIn(snapshot *workspace.Snapshot, path string, wanted mentionFilter) (found []Invoked) {
	for _, call := range skill.Invocations(snapshot.View.Read(path).Text) {
		if !wanted(call.ID, call.Span) {
			continue
		}
		c, reading, ok := CallablesFor(snapshot, path).FindCalled(call)
		if ok && (c.Subagent || c.Path != "" && !snapshot.Site(c.Path).IsSkillFile(c.Path)) {
			found = append(found, Invoked{paths.Target{Path: path, Span: reading.Span}, c})
		}
	}
	return found
}

// InvokedAt returns the call of a command or a subagent at an offset, which may be on its slash.
func InvokedAt(snapshot *workspace.Snapshot, path string, offset int) (Invoked, bool) {
	found := invokedIn(snapshot, path, touching(offset))
	if len(found) == 0 {
		return Invoked{}, false
	}
	return found[0], true
}

// PartAt returns the command or the subagent that is called or declared at an offset. A file without a name
// field is declared by its first line.
func PartAt(snapshot *workspace.Snapshot, path string, offset int) (declaration paths.Target, ok bool) {
	view := snapshot.View
	if call, ok := InvokedAt(snapshot, path, offset); ok {
		return call.Declaration(), view.IsFile(call.Callable.Path)
	}
	if m, ok := MentionAt(snapshot, path, offset); ok {
		return Declaration(snapshot, m.Winner.Path), isPromptPart(snapshot, m.Winner.Path)
	}
	doc := resolve.Document(view.Read(path))
	name, named := doc.Front.Root.Pair("name")
	isOnName := named && name.Span().Touches(offset) || doc.Anchor().Touches(offset)
	return Declaration(snapshot, path), isOnName && isPromptPart(snapshot, path)
}

// isPromptPart reports whether a file is a command or a subagent, and no skill.
func isPromptPart(snapshot *workspace.Snapshot, path string) bool {
	if !skill.IsMarkdown(path) || snapshot.Site(path).IsSkillFile(path) {
		return false
	}
	_, ok := PartOf(snapshot, path)
	return ok
}

// CallsOfPart returns the places in the workspace that call the command or the subagent in a file. If ctx ends,
// some are missing.
func CallsOfPart(ctx context.Context, snapshot *workspace.Snapshot, part paths.Target) []paths.Target {
	view := snapshot.View
	names := []string{stem(part.Path)}
	if _, declared := workspace.SplitID(part.Span.In(view.Read(part.Path).Text)); declared != "" {
		names = append(names, strings.Trim(declared, `"'`))
	}
	isPart := func(path string) bool { return path != "" && view.Real(path) == view.Real(part.Path) }
	searched := FilesAround(snapshot, part.Path)
	return Gather(ctx, snapshot, slices.Concat(searched.Pages, searched.Others), Naming(view, names...).Passes,
		func(own *workspace.Snapshot, f File) (found []paths.Target) {
			for _, call := range invokedIn(own, f.Path, anyMention) {
				if isPart(call.Callable.Path) {
					found = append(found, call.Target)
				}
			}
			// An installed command is also called without a prefix.
			for _, m := range mentionsIn(own, f.Path, func(id string, _ text.Span) bool { return slices.Contains(names, id) }) {
				if isPart(m.Winner.Path) {
					found = append(found, m.Target)
				}
			}
			return found
		})
}
