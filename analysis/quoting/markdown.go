package quoting

import (
	"strings"

	"skillsp/analysis/paths"
	"skillsp/internal/memo"
)

var (
	backticks   = memo.Regexp("`+")
	destination = memo.Regexp(`(?:\]\(|^ *\[[^\]]+\]: *)$`)
	// runnerBefore finds the start of a command that is in prose.
	runnerBefore = memo.Regexp(`(?:(?:\b(?:python[\d.]*|py|(?:ba|z)?sh|source|node|bun|deno|tsx|ts-node|` +
		`(?:uv|bun|deno|go) run|ruby|perl|php|Rscript|cat)(?: +-[\w-]+)* +)|!\{[^}]*)$`)
	runBefore = memo.Regexp(`(?i)(?:\b(?:run|execute|call|invoke)|运行|执行|调用)[:：]? *$`)
)

// inMarkdown writes a path into a line of Markdown outside a fence.
func inMarkdown(at place, path string) (spelling, bool) {
	bare := spelling{new: path}
	if strings.HasPrefix(strings.TrimSpace(at.before), "|") && strings.Contains(path, "|") {
		return bare, false // it would end the cell
	}
	if marks := backticks().FindAllStringIndex(at.before, -1); len(marks)%2 == 1 {
		opening := marks[len(marks)-1]
		code, _, _ := strings.Cut(at.after, "`")
		return inCodeSpan(at.before[:opening[0]], place{at.before[opening[1]:], code}, path), !strings.Contains(path, "`")
	}
	last := at.before[max(len(at.before)-1, 0):]
	switch {
	case last == "@": // each runtime ends such a path in its own way
		return bare, false
	case destination().MatchString(at.before):
		return spelling{new: paths.LinkPath(path)}, true
	case last == "<", last == "[" && strings.HasPrefix(at.after, "]"), strings.HasSuffix(at.before, "@{"):
		return bare, !strings.ContainsAny(path, "<>[]{}")
	case last == `"`, last == "'":
		if !runnerBefore().MatchString(strings.TrimSuffix(at.before, last)) { // an attribute of a tag, or a helper's argument
			return bare, !strings.ContainsAny(path, last+`\`)
		}
		return inShell(at, path), true
	case isCommandInProse(at):
		return inShell(at, path), true
	default:
		return spelling{new: "`" + path + "`"}, !strings.Contains(path, "`")
	}
}

func isCommandInProse(at place) bool {
	indented := strings.HasPrefix(at.before, "    ") || strings.HasPrefix(at.before, "\t")
	afterVariable := strings.HasSuffix(at.before, "/")
	return indented || afterVariable || strings.HasPrefix(at.after, " --") || runnerBefore().MatchString(at.before)
}

// inCodeSpan adds no quotes to a path that fills the code span, unless it is given as a command.
func inCodeSpan(prose string, code place, path string) spelling {
	variable := variableBefore().FindString(code.before)
	alone := code.before == variable && !strings.HasPrefix(code.after, " ")
	runnable := variable != "" || strings.HasPrefix(path, "./")
	if alone && !strings.HasSuffix(prose, "!") && (!runnable || !runBefore().MatchString(prose)) {
		return spelling{new: path}
	}
	return inShell(code, path)
}
