// Package navigate leads from one place in the workspace to others: definitions,
// references, links, outlines and the search for symbols. It works in byte
// spans, and does not know the editor protocol.
package navigate

import (
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/files"
)

// Definition returns the file, heading, skill, command, subagent, parameter, option or subcommand that is meant at an offset.
func Definition(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	// A finder returns a target without a path for a reference that leads nowhere.
	target, _ := xref.Find(snapshot, path, offset, []xref.Finder[paths.Target]{
		{In: xref.ScriptCalls, Find: declaredArgument},
		{In: xref.PageText, Find: referredFile},
		{In: xref.PartFields, Find: namedPart},
		{In: xref.PartFields, Find: linkedFile},
		{In: xref.SkillMentions, Find: invokedPart},
		{In: xref.SkillMentions, Find: mentionedSkill},
		{In: xref.ParameterNames, Find: declaredParameter},
	})
	return target, target.Path != ""
}

// declaredArgument leads from an option or a subcommand to its place in the script.
func declaredArgument(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	c, ok := xref.ArgumentAt(snapshot, path, offset)
	if !ok {
		return paths.Target{}, false
	}
	if option := c.Option(); option != nil {
		return paths.Target{Path: c.Script.Path, Span: option.Span}, true
	}
	if sub := c.Subcommand(); sub != nil {
		return paths.Target{Path: c.Script.Path, Span: sub.Span}, true
	}
	return paths.Target{}, false
}

func referredFile(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	if p, ok := xref.PageAt(snapshot, path); ok {
		if ref, ok := p.ReferenceAt(offset); ok {
			if target, ok := p.Follow(ref); ok {
				return target, true
			}
			return paths.Target{}, true
		}
	}
	return paths.Target{}, false
}

func invokedPart(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	call, ok := xref.InvokedAt(snapshot, path, offset)
	if ok && snapshot.View.IsFile(call.Callable.Path) {
		return call.Declaration(), true
	}
	return paths.Target{}, ok
}

// linkedFile leads from a Markdown link of a command or a subagent to its file.
func linkedFile(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	for _, link := range partLinks(snapshot, path) {
		if link.Span.Touches(offset) {
			return link.To, true
		}
	}
	return paths.Target{}, false
}

func mentionedSkill(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	m, ok := xref.MentionAt(snapshot, path, offset)
	if ok && snapshot.View.IsFile(m.Winner.Path) {
		return xref.Declaration(snapshot, m.Winner.Path), true
	}
	return paths.Target{}, ok
}

// namedPart leads from a path in a part to its file.
func namedPart(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	m, ok := xref.PartMentionAt(snapshot, path, offset)
	if !ok || m.Path == "" {
		return paths.Target{}, false
	}
	if s, ok := xref.SkillIn(snapshot, m.Path); ok {
		return xref.Declaration(snapshot, s.Path), true
	}
	if snapshot.View.IsFile(m.Path) {
		return paths.Target{Path: m.Path}, true
	}
	return paths.Target{Path: firstIn(snapshot, m.Path, path)}, true
}

// firstIn returns the file to show instead of a folder, which editors cannot open:
// a manifest, else the first skill, command or subagent. It returns "" if there is none.
func firstIn(snapshot *workspace.Snapshot, dir, except string) string {
	children := func(dir string) (paths []string) {
		entries, _ := snapshot.View.List(dir)
		for _, e := range entries {
			paths = append(paths, files.Child(dir, e.Name))
		}
		return paths
	}
	paths := children(dir)
	for _, child := range paths {
		paths = append(paths, children(child)...)
	}
	for _, wanted := range []workspace.Kind{workspace.ManifestFile, workspace.SkillFile, workspace.CommandFile, workspace.SubagentFile} {
		for _, path := range paths {
			if path != except && slices.Contains(slices.Collect(snapshot.Kinds(path)), wanted) {
				return path
			}
		}
	}
	return ""
}

func declaredParameter(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	ps, u, ok := xref.ParameterAt(snapshot, path, offset)
	if ok {
		if p, ok := ps.Named(u.Name); ok {
			return paths.Target{Path: ps.Declared.Path, Span: p.Span}, true
		}
	}
	return paths.Target{}, ok
}
