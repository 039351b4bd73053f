package conformance

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// originFile is beside each SKILL.md, and has the path of its folder. It shows which skill was installed.
const originFile = "ORIGIN"

// linkedText ends the name of a file to which a SKILL.md is a link.
const linkedText = ".linked.md"

// repository is a project that publishes skills, with the commands to try on it.
type repository struct {
	*project
	skills, names []string // the folders of its skills, from its root, and the names in their frontmatter
	commands      []installCommand
}

func newRepository(name string) *repository { return &repository{project: newProject(name, "kit")} }

func (r *repository) addSkill(dir, text string) {
	r.skills = append(r.skills, dir)
	r.write(text, r.repo, dir, "SKILL.md")
	r.write(dir, r.repo, dir, originFile)
}

func skillText(name, more string) string {
	return "---\nname: " + name + "\ndescription: Does a task.\n" + more + "---\nDo it.\n"
}

func habitRepository(d dice, count int) *repository {
	r := newRepository("habits")
	for _, form := range []string{"cr", "gbk", "utf16"} {
		_, text := fixture.Content(txtar.File{Name: "SKILL.md " + form, Data: []byte(skillText("saved-"+form, "author: 张三\n"))})
		r.addSkill("skills/"+form, text)
	}
	for _, f := range habitFiles(d, count) {
		r.addSkill(path.Join("skills", f.folder), f.text)
	}
	return r
}

// randomRepository has skills in usual and unusual folders, with manifests, a lock file, links and ignored folders.
func randomRepository(d dice, name string) *repository {
	r := newRepository(name)
	if d.chance(12) {
		r.addRandomSkill(d, ".")
	}
	var parents []string
	for len(parents) == 0 || d.chance(70) {
		parent := d.rarely(65, d.pick("skills", "skills", ".", "plugins/docs/skills", ".claude/skills"),
			"skills/team", "skills/team/tools", "skills/a/b/c", "skills/.curated", "skills/.draft", "skills/dist", "skills/工具", "skills/skills",
			".agents/skills", ".agents/skills/team", ".github/skills", ".cursor/skills", ".gemini/skills", ".posit/assistant/skills", ".hidden",
			"plugins", "plugins/mail/skills", "plugins/mail/skills/team", "plugins/mail/extra", "plugins/docs/.claude/skills", "plugins/a/b/skills",
			"docs/skills", "src", "src/plugins/x/skills", "packages/app/skills", "packages/app/skills/team", "packages/app/.claude/skills",
			"tests/fixtures", "a/b/c/d", "a/b/c/d/skills", "dist/skills", "build", "Skills", "my skills", "技能/skills")
		if len(r.skills) > 0 && d.chance(8) {
			parent = path.Join(d.pick(r.skills...), d.pick(".", "skills", "examples"))
		}
		parents = append(parents, parent)
		for range 1 + d.IntN(4) {
			r.addRandomSkill(d, path.Join(parent, randomSkillName(d)))
		}
	}
	r.addManifests(d)
	if d.chance(25) {
		entry := toJSON(d.pick(path.Base(d.pick(r.skills...)), d.pick(r.names...))) + `:{"source":"other/repo","sourceType":"github","computedHash":"0"}`
		r.write(d.rarely(15, `{"version":1,`, "{", `{"version":0,`)+`"skills":{`+entry+"}}", r.repo, "skills-lock.json")
	}
	if ignored := d.pick(d.pick(parents...), d.pick(r.skills...)); d.chance(15) && ignored != "." {
		r.write("/"+ignored+"/\n", r.repo, ".gitignore")
	}
	for d.chance(35) {
		r.addLink(d)
	}
	return r
}

func randomSkillName(d dice) string {
	return d.rarely(20, d.pick("mail", "review", "lint", "deploy", "notes", "report", "search", "plan", "draw", "sort", "pdf", "sheet"),
		"Mail", "my skill", "my_skill", "my-skill", "文档", "邮件", "pdf-工具", "v1.2", "_draft", ".secret", "build", "skills", "a..b")
}

func (r *repository) addRandomSkill(d dice, dir string) {
	if slices.Contains(r.skills, dir) {
		return
	}
	name := path.Base(dir)
	if dir == "." || d.chance(25) {
		name = d.rarely(25, randomSkillName(d), "kit:tool", "My Skill", "C++ helper", "a/b")
	}
	r.names = append(r.names, name)
	text := skillText(name, d.rarely(22, "", "metadata:\n  internal: true\n", "metadata:\n  internal: true\n", "metadata:\n  internal: \"true\"\n",
		"argument-hint: [a] [b]\n", "license: [MIT]\n", "description: Again.\n"))
	r.addSkill(dir, d.rarely(5, text, "No frontmatter.\n", "\n"+text, "\ufeff"+text, strings.ReplaceAll(text, "\n", "\r\n"), "---\nname: "+name+"\n---\n"))
}

func (r *repository) addManifests(d dice) {
	relative := func(to string) string { return toJSON(d.rarely(12, "./", "") + to + d.rarely(12, "", "/")) }
	listed := func(plugin string) string {
		if d.chance(50) {
			return ""
		}
		one := func() string {
			dir := d.pick(r.skills...)
			return relative(strings.TrimPrefix(d.rarely(25, dir, path.Dir(dir), path.Join(dir, "SKILL.md")), plugin+"/"))
		}
		return `,"skills":` + d.rarely(12, "["+d.some(one)+"]", one(), "[7,"+one()+"]", "null")
	}
	save := func(text string, at ...string) {
		r.write(d.rarely(8, text, "\ufeff"+text, "// ours\n"+text, text[1:]), append([]string{r.repo}, at...)...)
	}
	if d.chance(50) {
		root := d.rarely(20, "", "./plugins", "plugins")
		entries := d.some(func() string {
			dir := d.pick(r.skills...)
			plugin := d.pick(".", dir, path.Dir(path.Dir(dir)), path.Dir(path.Dir(dir)))
			source := relative(plugin)
			if root != "" {
				source = relative(strings.TrimPrefix(plugin, "plugins/"))
			}
			source = d.rarely(12, `,"source":`+source, "", `,"source":{"source":"github","repo":"other/repo"}`, `,"source":"./../outside"`)
			return d.rarely(3, `{"name":"kit"`+source+listed(plugin)+"}", "null", `"kit"`)
		})
		if root != "" {
			root = `"metadata":{"pluginRoot":` + toJSON(root) + "},"
		}
		save(`{"name":"market",`+root+`"plugins":[`+entries+"]}", ".claude-plugin/marketplace.json")
	}
	if d.chance(35) {
		plugin := d.rarely(25, ".", "plugins/docs", "plugins/mail")
		save(`{"name":"kit"`+listed(plugin)+"}", plugin, ".claude-plugin/plugin.json")
	}
}

// addLink makes a link of a skill's folder, a folder of skills or a SKILL.md.
func (r *repository) addLink(d dice) {
	dir := d.pick(r.skills...)
	from := d.pick("skills/linked", "linked", ".claude/skills/linked", "skills", ".claude/skills", ".agents/skills", "skills/loop/skills")
	to := d.rarely(15, dir, ".", "missing")
	if strings.HasSuffix(from, "skills") {
		to = path.Dir(to)
	}
	if file := path.Join(r.repo, dir, "SKILL.md"); d.chance(25) && r.links[file] == "" {
		from, to = path.Join(dir, "SKILL.md"), fmt.Sprintf("texts/%d%s", len(r.links), linkedText)
		r.write(r.files[file], r.repo, to)
		delete(r.files, file)
	}
	from = path.Join(r.repo, from)
	overlaps := func(other string) bool {
		return strings.HasPrefix(other+"/", from+"/") || strings.HasPrefix(from, other+"/")
	}
	up := strings.Repeat("../", strings.Count(from, "/")-1)
	if !slices.ContainsFunc(slices.Concat(slices.Collect(maps.Keys(r.files)), slices.Collect(maps.Keys(r.links))), overlaps) {
		r.links[from] = "./" + up + to
	}
}

// randomFolder returns a folder that a command might name.
func (r *repository) randomFolder(d dice) string {
	dir := d.pick(r.skills...)
	return d.pick(dir, path.Dir(dir), path.Dir(path.Dir(dir)))
}

// randomName returns a word that might be meant to select a skill.
func (r *repository) randomName(d dice) string {
	dir, name := d.pick(r.skills...), d.pick(r.names...)
	return d.pick(name, name, strings.ToUpper(name), strings.ReplaceAll(name, " ", "-"), path.Base(dir), path.Base(dir))
}
