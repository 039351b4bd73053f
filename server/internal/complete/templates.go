package complete

import (
	"cmp"
	"path/filepath"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// completeFrontmatter proposes a whole frontmatter at the start of a skill, a subagent or a command that has none.
func completeFrontmatter(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	file := snapshot.View.Read(path)
	line, ok := startOfFrontmatter(file.Text, offset)
	if !ok || resolve.Document(file).Front.Closed {
		return nil
	}
	fields := firstFields(snapshot, path)
	if fields == "" {
		return nil
	}
	label := "--- " + message.New("frontmatter").String()
	return []Proposal{template(line, label, "---\n"+fields+"---\n\n$0", text.EOL(file.Text))}
}

var startsWithKey = memo.Regexp(`^\s*[\w-]+:`)

// startOfFrontmatter returns the line at an offset, if it may open a frontmatter and no field follows it.
// Above a body, only three dashes count, since fewer may start a list.
func startOfFrontmatter(src string, offset int) (text.Span, bool) {
	line := text.LineAt(src, offset)
	line.End = max(line.Start, line.End)
	if strings.HasPrefix(line.In(src), text.BOM) {
		line.Start += len(text.BOM)
	}
	typed, below := strings.TrimSpace(line.In(src)), src[line.End:]
	switch {
	case strings.Trim(src[:line.Start], text.BOM+" \t\r\n") != "":
		return line, false
	case strings.TrimSpace(below) == "":
		return line, strings.Trim(typed, "-") == ""
	default:
		return line, typed == "---" && !startsWithKey().MatchString(below)
	}
}

// firstFields returns the fields with which a file starts, as lines of a snippet. It is "" for a file without a frontmatter.
func firstFields(snapshot *workspace.Snapshot, path string) string {
	name := func(base, otherwise string) string {
		return "name: ${1:" + tree.ScalarYAML(cmp.Or(resolve.NearestName(base), otherwise)) + "}\n"
	}
	if s, ok := snapshot.Skill(path); ok {
		return name(xref.BaseName(s), "my-skill") + "description: ${2:What it does. Use when the user asks for it.}\n"
	}
	part, ok := xref.PartOf(snapshot, path)
	if !ok && skill.IsMarkdown(path) {
		part, ok = partBeside(snapshot, path)
	}
	switch {
	case ok && part.Kind == resolve.Subagent:
		base, _, _ := strings.Cut(filepath.Base(path), ".")
		return name(base, "my-agent") + "description: ${2:What it does. Use when a task needs it.}\n"
	case ok && part.Kind == resolve.Command:
		return "description: ${1:What it does.}\n"
	default:
		return ""
	}
}
