package conformance

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// layout returns a project with plain files in random places, many of them with the same ID.
func layout(d dice, name string, prog program) *project {
	p := newProject(name, d.pick("work/project", "home/project", "home/code/my project"))
	p.launch = path.Join(p.repo, d.pick("", "pkg", "pkg/app"))
	p.ids = []string{"deploy", "Deploy", "review-pr", "review_pr", "lint", "test-2", "test-10", "żółw"}
	seen := map[string]bool{}
	source := func(dir string, percent int) {
		if !seen[dir] && d.chance(percent) {
			p.source(d, dir)
		}
		seen[dir] = true
	}
	for _, folder := range prog.homeFolders {
		source(path.Join(home, folder), 50)
	}
	for _, level := range append(p.levels(), path.Join(p.repo, "beside"), path.Join(p.launch, "below")) {
		for _, folder := range prog.folders {
			source(path.Join(level, folder), 35)
		}
	}
	if prog.settings != nil {
		prog.settings(d, p)
	}
	return p
}

// source fills a folder with skills in every shape, or links it to such a folder.
func (p *project) source(d dice, dir string) {
	if d.chance(8) || p.links[dir] != "" {
		dir = p.link(dir, "")
	}
	for range 1 + d.IntN(5) {
		id := d.pick(p.ids...)
		if d.chance(40) {
			id = fmt.Sprintf("only-%d", len(p.files))
		}
		file := path.Join(dir, strings.ReplaceAll(d.rarely(45, "*/SKILL.md",
			"*.md", "*.md", "group/*/SKILL.md", "z/*/SKILL.md", "group/*.md", "*/skill.md", "lint/*/SKILL.md", ".hidden/*/SKILL.md", "_drafts/*/SKILL.md",
			"node_modules/*/SKILL.md", "a/b/c/d/e/*/SKILL.md", "a/b/c/d/e/f/*/SKILL.md", d.pick("SKILL.md", "README.md", "*.MD", ".*.md")), "*", id))
		switch n := d.IntN(100); {
		case n < 6:
			file = p.link(file, path.Base(file))
		case n < 14:
			folder := fmt.Sprintf("linked-%d", len(p.files))
			id, file = d.pick(id, folder), path.Join(p.link(path.Join(dir, folder), ""), "SKILL.md")
		}
		file = cmp.Or(p.links[file], file)
		name := "name: " + d.rarely(10, id, p.ids...) + "\n"
		description := fmt.Sprintf("description: Is file %d.\n", len(p.files))
		p.write("---\n"+d.rarely(15, name+description, name, description, name+description+"disable-model-invocation: true\n",
			name+"description: [\n")+"---\nDo it.\n", file)
	}
}

// link makes from a link to a new place outside every source, and returns that place.
func (p *project) link(from, base string) string {
	if target, taken := p.links[from]; taken {
		return target
	}
	for _, taken := range []map[string]string{p.files, p.links} {
		for name := range taken {
			if strings.HasPrefix(name+"/", from+"/") {
				return from
			}
		}
	}
	p.links[from] = path.Join("store", fmt.Sprintf("target-%d", len(p.links)), base)
	return p.links[from]
}
