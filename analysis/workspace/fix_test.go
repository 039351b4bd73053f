package workspace_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"gopkg.in/yaml.v3"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/internal/text"
)

// draft is a skill as someone types it, with what they mean by it.
type draft struct {
	r        *rand.Rand
	lines    []string
	meant    map[string]any
	comments []string
}

func (d *draft) pick(from ...string) string { return from[d.r.IntN(len(from))] }

// often returns the valid form, or now and then a mistake.
func (d *draft) often(valid string, mistakes ...string) string {
	if d.r.IntN(5) > 0 {
		return valid
	}
	return d.pick(mistakes...)
}

func parses(value string) (any, bool) {
	var read map[string]any
	err := yaml.Unmarshal([]byte("k: "+value), &read)
	return read["k"], err == nil
}

// write returns a way to type a value. A mistake that is valid YAML for another
// value is left out: no reader can know of it.
func (d *draft) write(value string) string {
	valid := strconv.Quote(value)
	written := d.pick(valid, value, value, `"`+value+`"`, `'`+value+`'`, valid+",", `"`+value)
	if read, ok := parses(written); ok && read != value || written[0] == '"' && value[0] == '"' {
		written = valid
	}
	if d.r.IntN(5) == 0 {
		comment := "# note " + strconv.Itoa(len(d.lines))
		written, d.comments = written+" "+comment, append(d.comments, comment)
	}
	return written
}

func (d *draft) key(name string) string {
	return name + d.often(": ", ":", "：", "： ", ":\u00a0", "\u00a0: ")
}

func (d *draft) scalar(key string, values ...string) {
	value := d.pick(values...)
	d.meant[key], d.lines = value, append(d.lines, d.key(key)+d.write(value))
}

func (d *draft) list(key string, values ...string) {
	items := []any{}
	var quoted []string
	for range 2 + d.r.IntN(2) {
		value := d.pick(values...)
		items, quoted = append(items, value), append(quoted, strconv.Quote(value))
	}
	d.meant[key] = items
	if d.r.IntN(4) == 0 {
		d.lines = append(d.lines, d.key(key)+strings.Join(quoted, d.pick(", ", ",")))
		return
	}
	d.lines = append(d.lines, key+":")
	indent := d.pick("", "  ", "    ")
	for _, item := range items {
		value, _ := item.(string)
		d.lines = append(d.lines, d.often(indent, "\t", "\t\t", strings.ReplaceAll(indent, " ", "\u00a0"))+d.often("- ", "-\u00a0")+d.write(value))
	}
}

func newDraft(r *rand.Rand) *draft {
	d := &draft{r: r, meant: map[string]any{}}
	d.scalar("name", "mail")
	d.scalar("description", "Sorts mail.", "Use when: the inbox is full", `Reads D:\Work\notes\todo`, `Reads C:\Users\new\`, `Say "tidy up" to start`,
		"Sorts the user's mail", "整理邮件: 收件箱", "Use when: issue #12 is open", "Use when: the # of mails grows",
		"[beta] Sorts mail", "@żółć sorts mail", `"Done" means filed`)
	if r.IntN(2) == 0 {
		d.scalar("license", "MIT", "Terms: see LICENSE")
	}
	if r.IntN(2) == 0 {
		d.list("paths", "*.go", "src/**", "**/*.md", "docs/a b.md")
	}
	if r.IntN(2) == 0 {
		d.list("allowed-tools", "Read", "Edit", "Bash(git log:*)")
	}
	if r.IntN(3) == 0 {
		indent := d.pick("  ", "    ")
		d.lines = append(d.lines, "metadata:", d.often(indent, "\t")+"author: "+d.write("Ann: ops"), d.often(indent, "\t")+"team: "+d.write("post"))
		d.meant["metadata"] = map[string]any{"author": "Ann: ops", "team": "post"}
	}
	return d
}

func TestAFixGivesTheIntendedValuesOrLeavesTheFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it tries hundreds of inputs")
	}
	const name = ".claude/skills/mail/SKILL.md"
	project := fixture.NewProject(t, txtar.Parse([]byte("-- "+name+" --\n")))
	path, r, fixedCount := project.Path(name), rand.New(rand.NewPCG(1, 1)), 0
	disk := workspace.New(workspace.Options{Host: project.Host, Runtimes: []string{"claude-code", "spec", "sid-code"}, Roots: []string{project.Dir}})
	for range 600 {
		d, eol := newDraft(r), "\n"
		if r.IntN(4) == 0 {
			eol = "\r\n"
		}
		closing, untouchable := "---", true
		at := 1 + r.IntN(len(d.lines))
		switch r.IntN(15) {
		case 0:
			closing = d.pick("", "\n# Mail")
		case 1:
			d.lines = slices.Insert(d.lines, at, "<<<<<<< HEAD", "model: opus", "=======", "model: opus", ">>>>>>> topic")
		default:
			untouchable = false
		}
		body := strings.ReplaceAll(d.pick("\n", "")+"Note: mind this: it matters\n"+d.pick("", "\n---\n\nMore.\n"), "\n", eol)
		untouchable = untouchable && (closing == "---" || strings.HasPrefix(body, eol) || !strings.Contains(body, "---"))
		src := d.often("", text.BOM, eol) + strings.ReplaceAll("---\n"+strings.Join(d.lines, "\n")+"\n"+closing+"\n", "\n", eol) + body

		before := disk.WithBuffers(map[string]string{path: src})
		_, texts := before.Fixed([]string{path}, func(string) bool { return true })
		fixed, changed := texts[path]
		if fixable := slices.ContainsFunc(before.Findings(path), func(f finding.Finding) bool { _, ok := f.SafeFix(); return ok }); fixable != changed {
			t.Fatalf("%q: fixable is %t, and changed is %t", src, fixable, changed)
		}
		if !changed {
			continue
		}
		if untouchable || !strings.HasSuffix(fixed, body) || slices.ContainsFunc(d.comments, func(c string) bool { return !strings.Contains(fixed, c) }) {
			t.Fatalf("%q is fixed to %q", src, fixed)
		}
		// A problem that has no safe fix may be left; then each line that changed has to be right by itself.
		front, _, _ := strings.Cut(strings.TrimLeft(fixed, text.BOM+"-\r\n"), eol+"---")
		var read map[string]any
		if yaml.Unmarshal([]byte(front), &read) == nil && reflect.DeepEqual(read, d.meant) {
			fixedCount++
		} else if wrong := d.wrongField(src, front); wrong != "" {
			t.Fatalf("%q is fixed to %q, where %q is not what was meant", src, fixed, wrong)
		}
	}
	if fixedCount < 200 {
		t.Errorf("only %d files were fixed", fixedCount)
	}
}

// wrongField returns a field that was changed, and now parses as something that was not meant.
func (d *draft) wrongField(src, front string) string {
	var fields []string
	for line := range strings.Lines(front) {
		if len(fields) == 0 || line[0] >= 'a' && line[0] <= 'z' {
			fields = append(fields, "")
		}
		fields[len(fields)-1] += line
	}
	for _, field := range fields {
		var read map[string]any
		if strings.Contains(src, strings.TrimSpace(field)) || yaml.Unmarshal([]byte(field), &read) != nil || strings.Contains(field, "\u00a0") {
			continue
		}
		for key, value := range read {
			if !reflect.DeepEqual(value, d.meant[key]) {
				return field
			}
		}
	}
	return ""
}
