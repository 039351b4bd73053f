// Package describe writes the descriptions of skills, parameters and scripts that both
// views and completion show. Text from a skill appears in its Markdown only as
// code. It does not know about cursors or the editor protocol.
package describe

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
)

// MaxPreview is the number of characters that are shown of a description or a file.
const MaxPreview = 1200

// Paragraphs joins the texts that are not empty, with an empty line between them.
func Paragraphs(parts ...string) string {
	written := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
	return strings.Join(written, "\n\n")
}

// Skill gives a skill's verdict, place and description.
func Skill(site *resolve.Site, v *resolve.Verdict) string {
	parts := []string{Bold(v.Runtime.Title) + ": " + text.CodeSpan(Outcome(site, v).String())}
	if v.Description != "" {
		parts = append(parts, text.CodeBlock(text.CodePoints.Cut(v.Description, MaxPreview)))
	}
	if v.Path == "" {
		return Paragraphs(append(parts, message.New("It is built in.").String())...)
	}
	return Paragraphs(append(parts, text.CodeSpan(site.Show(v.Path)))...)
}

// Callable is Skill for anything that a text can call.
func Callable(site *resolve.Site, c resolve.Callable) string {
	if v := c.Verdict(); v != nil {
		return Skill(site, v)
	}
	return text.CodeSpan(site.Show(c.Path))
}

// Parameter gives a parameter's type and description.
func Parameter(p schema.Parameter) string {
	head := text.CodeSpan(p.Name) + ": " + text.CodeSpan(cmp.Or(p.Type, "string"))
	if p.Get("required").IsBool(true) {
		head = message.New("%s, required", head).String()
	}
	parts := []string{head}
	if p.Description != "" {
		parts = append(parts, text.CodeBlock(text.CodePoints.Cut(p.Description, MaxPreview)))
	}
	return Paragraphs(parts...)
}

// Outcome describes a verdict: "listed as mail".
func Outcome(site *resolve.Site, v *resolve.Verdict) message.Message {
	switch {
	case v.Status == resolve.Listed && v.Approval:
		return message.New("listed as %s, needs approval", text.Excerpt(v.ID))
	case v.Status == resolve.Listed:
		return message.New("listed as %s", text.Excerpt(v.ID))
	case v.ShadowedBy != nil && v.ShadowedBy.Path != "":
		return message.New("shadowed by %s", site.PathOf(v.ShadowedBy.Path))
	case !v.Reason.IsZero():
		return message.New("%s (%s)", Status(v.Status), v.Reason)
	default:
		return Status(v.Status)
	}
}

// Bold marks a name, or a text of our own, as bold.
func Bold(s string) string { return "**" + s + "**" }

// Status returns a status as a label.
func Status(status resolve.Status) message.Message {
	switch status {
	case resolve.Listed:
		return message.New("listed")
	case resolve.Hidden:
		return message.New("hidden")
	case resolve.Shadowed:
		return message.New("shadowed")
	default:
		return message.New("skipped")
	}
}
