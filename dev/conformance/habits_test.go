package conformance

import (
	"fmt"
	"strconv"
	"strings"
)

type habitFile struct{ folder, text string }

// habitFiles returns skill files in which each habit appears independently of
// the others. No two share a folder or a name.
func habitFiles(d dice, count int) []habitFile {
	files := make([]habitFile, count)
	for i := range files {
		folder := d.rarely(10, "skill-", "Skill_", "my skill ", "żółw-", "技能-", "v1.") + strconv.Itoa(i)
		fields := []string{nameField(d, folder, i), descriptionField(d)}
		for d.chance(45) {
			fields = append(fields, otherField(d))
		}
		if d.chance(3) {
			fields = append(fields, d.pick(fields...))
		}
		if d.chance(25) {
			d.Shuffle(len(fields), func(a, b int) { fields[a], fields[b] = fields[b], fields[a] })
		}
		files[i] = habitFile{folder, saved(d, fenced(d, strings.Join(fields, ""), i))}
	}
	return files
}

func nameField(d dice, folder string, i int) string {
	if d.chance(10) {
		return ""
	}
	name := folder
	if d.chance(20) {
		name = fmt.Sprintf(d.pick("other-%d", "My Skill %d", "kit:tool-%d", "名字%d", "%d", "a--b-%d", "R&D <%d>", strings.Repeat("long-", 13)+"%d"), i)
	}
	return field(d, d.rarely(1, "name", "Name"), fmt.Sprintf(d.rarely(20, "%s", `"%s"`, "'%s'", "%s # the ID", "%s  "), name))
}

func field(d dice, key, value string) string {
	return d.rarely(2, key, key+" ", `"`+key+`"`) + d.rarely(4, ": ", ":  ", ":\t", ":") + value + "\n"
}

func phrase(d dice) string {
	return d.rarely(35, d.pick("Sorts the mail.", "Use when asked for a report.", "Reads PDF files, fast"),
		"Use when: tests fail", "Triggers:", "see https://example.com/a#b", "at 10:30", "fix #12 now", "for C# code",
		`say "hi" first`, "it's the user's", "takes [file] or {dir}", "a <b> & c", "run `make`", "a --- b", "x - y | z > w",
		"Zażółć gęślą jaźń", "处理文档：合并", "ship 🚀", `in C:\new\dir`, "two  spaces", "no\u00a0break", "a\ttab", "100% of $HOME", "“smart” — dash")
}

func descriptionField(d dice) string {
	if d.chance(5) {
		return ""
	}
	lines := []string{phrase(d) + " " + phrase(d)}
	for d.chance(40) {
		lines = append(lines, phrase(d))
	}
	if d.chance(7) {
		lines[0] = d.pick("[beta] ", "{x} ", "`x` ", "**Bold** ", `"Quoted" `, `"Quoted" `, "'Tis ", "@team ",
			"- ", "> ", "| ", "! ", "&more ", "# ", "% ", "? ") + lines[0]
	}
	if d.chance(2) {
		lines[0] += strings.Repeat(" And so on.", 30+d.IntN(150))
	}
	indent := d.rarely(15, "\n  ", "\n    ", "\n ", "\n\t", "\n", "\n\n  ")
	value := strings.Join(lines, d.pick(" ", indent))
	switch n := d.IntN(100); {
	case n < 40:
	case n < 55:
		value = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + d.rarely(15, "", `\nMore.`, `\u00e9`, `\/`, " ", `\'`) + `"`
	case n < 63:
		value = "'" + strings.ReplaceAll(value, "'", "''") + "'"
	case n < 68:
		quote := d.pick(`"`, "'")
		value = quote + value + d.rarely(20, quote, "")
	case n < 90:
		value = d.pick("|", ">", "|-", ">-", "|+", ">", "|", "> # note", "|2") + indent + strings.Join(lines, indent)
	case n < 95:
		value = indent + value
	default:
		value = d.pick("", `""`, `" "`, "null", "true", "yes", "42", "1.0", "2024-01-15", "[a, b]", "[TODO: fill in]", "{a: b}", "\n  - one\n  - two", "|")
	}
	return field(d, d.rarely(2, "description", "Description"), value+d.rarely(10, "", " # note", " # see: docs", "  ", "\n"))
}

func otherField(d dice) string {
	on := d.pick("true", "false", "true", "false", `"true"`, `"false"`, "yes", "no", "True", "1", "0", "off", "true # why: risky")
	return d.pick(
		"license: MIT", "version: 1.0", "updated: 2024-01-15", "# a comment", "# note: a comment", "", "  ", "model:",
		"allowed-tools: Read, Grep", "allowed-tools: Bash(git add:*) Read", "allowed-tools:\n  - Read\n  - Bash(git:*)", "tags: [a, b]", "tags:\n- a\n- b",
		"argument-hint: [file]", "argument-hint: "+d.pick("[a] [b]", "<file> [flags]", "[mode: fast]"), "homepage: https://example.com",
		"compatibility: "+phrase(d), "when_to_use: "+phrase(d), "author: "+d.pick("@me", "Ann <a@example.com>", "&who Ann\nowner: *who"),
		"disable-model-invocation: "+on, "disable-model-invocation: "+on, "user-invocable: "+on,
		"metadata:\n  opencode/autoinvoke: "+on, "metadata: {opencode/autoinvoke: "+on+"}",
		"metadata:\n  short-description: "+phrase(d), "metadata:\n\tauthor: me", "metadata: hi", `metadata: {"kit": {"emoji": "🚀"}}`,
	) + "\n"
}

func fenced(d dice, fields string, i int) string {
	body := fmt.Sprintf(d.rarely(25, "\n# Task %d\n\nDo it well.\n", "Step %d: go.\n", "Part %d\n\n---\n\nname: more\n", "# Only %d\n"), i)
	if d.chance(2) {
		return body
	}
	return d.rarely(7, "---\n", "--- \n", "---\t\n", "\n---\n", " ---\n", "---yaml\n", "----\n", "---\n\n", "<!-- note -->\n---\n", "--- # top\n") +
		fields + d.rarely(7, "---\n", "--- \n", "----\n", "", "...\n", " ---\n", "\n---\n", "---text\n") + d.rarely(4, body, "")
}

func saved(d dice, text string) string {
	if d.chance(15) {
		text = strings.TrimRight(text, "\n")
	}
	if d.chance(20) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return d.rarely(12, "", "\ufeff") + text
}
