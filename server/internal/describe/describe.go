// Package describe writes the descriptions of skills and parameters that both
// views and completion show. Text from a skill appears in its Markdown only as
// code. It does not know about cursors or the editor protocol.
package describe

import (
	"cmp"
	"strings"

	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
)

// MaxPreview is the number of characters that are shown of a description or a file.
const MaxPreview = 1200

// Paragraphs joins texts with an empty line between them.
func Paragraphs(parts ...string) string { return strings.Join(parts, "\n\n") }

// Skill gives a skill's verdict, place and description.
func Skill(site *resolve.Site, v *resolve.Verdict) string {
	parts := []string{"**" + v.Runtime.Title + "**: " + text.CodeSpan(Outcome(site, v))}
	if v.Description != "" {
		parts = append(parts, text.CodeBlock(text.CodePoints.Cut(v.Description, MaxPreview)))
	}
	if v.Path == "" {
		return Paragraphs(append(parts, "It is built in.")...)
	}
	return Paragraphs(append(parts, text.CodeSpan(site.Show(v.Path)))...)
}

// Parameter gives a parameter's type and description.
func Parameter(p schema.Parameter) string {
	head := text.CodeSpan(p.Name) + ": " + text.CodeSpan(cmp.Or(p.Type, "string"))
	if p.Get("required").IsBool(true) {
		head += ", required"
	}
	parts := []string{head}
	if p.Description != "" {
		parts = append(parts, text.CodeBlock(text.CodePoints.Cut(p.Description, MaxPreview)))
	}
	return Paragraphs(parts...)
}

// Outcome words a verdict: "listed as mail".
func Outcome(site *resolve.Site, v *resolve.Verdict) string {
	switch {
	case v.Status == resolve.Listed && v.Approval:
		return "listed as " + text.Excerpt(v.ID) + ", needs approval"
	case v.Status == resolve.Listed:
		return "listed as " + text.Excerpt(v.ID)
	case v.ShadowedBy != nil && v.ShadowedBy.Path != "":
		return "shadowed by " + site.Show(v.ShadowedBy.Path)
	case !v.Reason.IsZero():
		return string(v.Status) + " (" + strings.TrimSuffix(v.Reason.TODO(), ".") + ")"
	default:
		return string(v.Status)
	}
}
