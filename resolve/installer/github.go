package installer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/skill"
)

// GitHub is gh skill install, modelled on version 2.102.0. A request for a
// repository whose Dir is not its Root asks for the one skill in that folder: see GitHubPath.
// If a name selects several skills, the first without a SameAs is installed, unless it is Ambiguous.
var GitHub = &Installer{
	Title: githubTitle,
	Find:  findForGitHub,
	Selects: func(s Skill, name string) bool {
		return s.Name != "" && (name == s.Name || s.Namespace != "" && name == s.Namespace+"/"+s.Name)
	},
	RefusesSameName: true, BreaksOnBOM: true, LosesModes: true, LosesLinks: true,
}

const githubTitle = "gh skill install"

// GitHubPath returns the folder that the word after the repository names, if gh takes the word for a path and not a name.
// The word must not end in @REF.
func GitHubPath(word string) (folder string, ok bool) {
	word = strings.TrimSuffix(word, "/")
	folder, ok = strings.CutSuffix(word, "/"+skill.FileName)
	if folder == "." {
		return "", false // the program refuses it either way
	}
	return folder, ok || strings.HasPrefix(word, "skills/") || strings.HasPrefix(word, "plugins/") || strings.Count(word, "/") > 1
}

// place is how gh understands the path of a skill's folder.
type place struct {
	tag       string // comes before the name in the program's list
	namespace string
}

const hiddenTag = "[hidden-dir] "

func (p place) label(name string) string {
	if p.namespace == "" {
		return p.tag + name
	}
	return p.tag + p.namespace + "/" + name
}

// placeOf reports whether gh looks for a skill in a folder, given the names on the way to it.
func placeOf(names []string) (place, bool) {
	n := len(names)
	hidden := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
	var tag string
	switch {
	case n == 1:
		return place{tag: "[root] "}, !hidden && names[0] != "skills" && names[0] != "plugins"
	case n <= 3 && names[0] == "skills":
		return place{namespace: strings.Join(names[1:n-1], "")}, true
	case n == 4 && names[0] == "plugins" && names[2] == "skills":
		return place{tag: "[plugins] ", namespace: names[1]}, true
	case hidden:
		tag = hiddenTag
	case slices.Contains(names, "plugins"):
		return place{}, false
	}
	if names[n-2] == "skills" {
		return place{tag: tag}, true
	}
	return place{tag: tag, namespace: names[n-2]}, n > 2 && names[n-3] == "skills"
}

func findForGitHub(v *files.View, r Request) []Skill {
	s := &search{Request: r, view: v}
	file := files.Child(r.Dir, skill.FileName)
	switch {
	case r.Local && s.has(file):
		return []Skill{s.readForGitHub(r.Dir)}
	case r.Local || r.Dir == r.Root:
		return s.searchForGitHub()
	}
	// GitHub's API follows no link.
	if rel, _ := files.Below(r.Root, r.Dir); s.has(file) && v.Real(r.Dir) == filepath.Join(v.Real(r.Root), rel) {
		return []Skill{s.readForGitHub(r.Dir)}
	}
	return nil
}

// searchForGitHub does not enter node_modules, though the program does.
func (s *search) searchForGitHub() []Skill {
	labels := map[string]string{} // by file
	visit := func(dir string, entries []files.Entry, _ error) {
		if s.Local {
			entries, _ = s.view.List(dir) // with those that git ignores
		}
		entry, ok := files.Find(entries, skill.FileName)
		if !ok || dir == s.Dir || entry.Kind == files.Folder || entry.Link && s.Local {
			return
		}
		rel, _ := files.Below(s.Dir, dir)
		at, ok := placeOf(strings.Split(rel, "/"))
		if !ok || at.tag == hiddenTag && !s.HiddenDirs {
			return
		}
		found := s.readForGitHub(dir)
		found.requireGitHubName(filepath.Base(dir))
		if at.namespace != "" {
			found.requireGitHubName(at.namespace)
		}
		if at.tag == "" {
			found.Namespace = at.namespace
		}
		s.found, labels[found.File] = append(s.found, found), at.label(found.Name)
	}
	way := func(dir string) files.Way {
		if s.Local && !s.view.Stat(dir).Link {
			return files.Always
		}
		return files.Usual
	}
	files.Walker{View: s.view, Way: way, Visit: visit}.Walk(s.Dir)
	if s.Local {
		markSameNames(s.found, nil)
		return s.found
	}
	slices.SortFunc(s.found, func(a, b Skill) int {
		return cmp.Or(cmp.Compare(labels[a.File], labels[b.File]), cmp.Compare(a.File, b.File))
	})
	markSameNames(s.found, func(found Skill) bool { return labels[found.File] == found.Name })
	return s.found
}

func (s *search) readForGitHub(dir string) Skill {
	found := Skill{File: files.Child(dir, skill.FileName), Name: filepath.Base(dir)}
	if !s.Local && s.view.Stat(found.File).Link {
		found.Dropped = message.New("it is a symbolic link, which arrives as a file that holds the target's path")
	} else {
		h := readHeader(s.view, found.File, githubTitle, parseForGitHub)
		found.Dropped, found.Span = h.dropped, h.span
		if s.Local {
			found.Name = cmp.Or(h.name, found.Name)
		}
	}
	found.Folder = found.Name
	found.requireGitHubName(found.Name)
	return found
}

var githubName = memo.Regexp(`^[a-zA-Z0-9][a-zA-Z0-9._ -]{0,63}$`)

// requireGitHubName drops the skill if gh refuses a name: its own, or that of a folder.
func (s *Skill) requireGitHubName(name string) {
	if !githubName().MatchString(name) || strings.Contains(name, "..") {
		s.Name, s.Folder = "", ""
		s.Dropped = message.New("the name %s is not allowed: a name starts with a letter or a digit, "+
			"and has up to 64 ASCII letters, digits, spaces, single dots, underscores and hyphens", text.Quote(name))
	}
}

// parseForGitHub accepts a file without frontmatter, and one that lacks any field.
func parseForGitHub(doc *skill.Document) header {
	rest, opens := strings.CutPrefix(strings.TrimLeft(doc.Text, "\r\n"), "---")
	block, _, closes := strings.Cut(strings.TrimLeft(rest, "\r\n"), "\n---")
	if !opens || !closes {
		return header{}
	}
	if problem, garbled := tree.NotUTF8(doc.Text[:len(doc.Text)-len(strings.TrimLeft(rest, "\r\n"))+len(block)]); garbled {
		return header{dropped: problem.Cause, span: problem.Span}
	}
	fields, ok := parseGoYAML(block)
	if !ok || fields != nil && !fields.Is(tree.Map) && !fields.Is(tree.Null) {
		return invalidYAML(doc)
	}
	for _, key := range []string{"name", "description", "license"} {
		if value := fields.Merged(key); value.Is(tree.List) || value.Is(tree.Map) {
			return wrongKind(doc, key, value.Kind, tree.String)
		}
	}
	if value := fields.Merged("metadata"); value != nil && !value.Is(tree.Map) && !value.Is(tree.Null) {
		return wrongKind(doc, "metadata", value.Kind, tree.Map)
	}
	if name := fields.Merged("name"); name != nil && !name.Is(tree.Null) {
		return header{name: name.Text}
	}
	return header{}
}

var documentEnd = memo.Regexp(`\n\.\.\.\s`)

// parseGoYAML reads the first document as gopkg.in/yaml.v3 does. In double quotes it accepts \' and refuses \/, against the standard.
func parseGoYAML(block string) (*tree.Node, bool) {
	yaml := frontmatter.YAML(tree.StrictYAML)
	block = documentEnd().Split(block, 2)[0]
	block = strings.NewReplacer(`\\`, `\\`, `\/`, `\?`).Replace(block) // an escape that no parser knows
	if fields, ok := yaml.Unique(block); ok {
		return fields, true
	}
	return yaml.Unique(strings.ReplaceAll(block, `\'`, `\"`))
}
