// Package views makes what an editor shows about skills: hovers, lenses, hints,
// the status, pages, the tree and the tests. It works in byte spans, changes no
// file, and does not know the editor protocol.
package views

import (
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/server/internal/describe"
)

// Tip explains a span. Text from a skill appears in it only as code.
type Tip struct {
	Span     text.Span
	Markdown string
}

// Hover explains what is at an offset.
func Hover(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	tip, ok := xref.Find(snapshot, path, offset, []xref.Finder[Tip]{
		{In: xref.ScriptCalls, Find: argumentTip},
		{In: xref.SkillMentions, Find: invokedTip},
		{In: xref.SkillMentions, Find: mentionTip},
		{In: xref.PageText, Find: pageTip},
		{In: xref.PartFields, Find: partTip},
		{In: xref.ParameterNames, Find: parameterTip},
	})
	if script, isCalled := xref.CalledScriptAt(snapshot, path, offset); isCalled {
		return withUsage(script, tip), true
	}
	if !ok {
		return schemaTip(snapshot, path, offset)
	}
	return tip, true
}

func invokedTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if call, ok := xref.InvokedAt(snapshot, path, offset); ok {
		return Tip{call.Span, describe.Callable(snapshot.Site(path), call.Callable)}, true
	}
	return Tip{}, false
}

func mentionTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if m, ok := xref.MentionAt(snapshot, path, offset); ok {
		return Tip{m.Span, describe.Skill(snapshot.Site(path), m.Winner)}, true
	}
	return Tip{}, false
}

func pageTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if p, ok := xref.PageAt(snapshot, path); ok {
		for _, explain := range []func(xref.Page, int) (Tip, bool){runtimesTip, globTip, fileTip, fieldTip, tagTip, variableTip} {
			if tip, ok := explain(p, offset); ok {
				return tip, true
			}
		}
	}
	return Tip{}, false
}
