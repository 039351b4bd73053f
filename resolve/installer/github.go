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
	"skillsp/schema/skill"
)

// GitHub is gh skill install, modelled on version 2.102.0. A request for a
// repository whose Dir is not its Root asks for the one skill in that folder: see GitHubPath.
//
// If a name selects several skills, the one without a SameAs is installed if it
// has no namespace. Otherwise the program calls the name ambiguous.
var GitHub = &Installer{
	Title: githubTitle,
	Find:  findForGitHub,
	Selects: func(s Skill, name string) bool {
		return s.Name != "" && (name == s.Name || s.Namespace != "" && name == s.Namespace+"/"+s.Name)
	},
	RefusesNamesakes: true, LosesModes: true, LosesLinks: true,
}

const githubTitle = "gh skill install"

// GitHubPath returns the folder that the word after the repository names, if gh takes the word for a path and not a name.
// The word must not end in @REF.
func GitHubPath(word string) (folder string, ok bool) {
	word = strings.TrimSuffix(word, "/")
	folder, ok = strings.CutSuffix(word, "/"+skill.FileName)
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

func findForGitHub(v *files.View, r Request) (found []Skill) {
	hasSkill := v.IsFile(files.Child(r.Dir, skill.FileName))
	switch {
	case hasSkill && (r.Local || r.Dir != r.Root):
		return []Skill{readForGitHub(v, r.Dir, "", r.Local)}
	case !r.Local && r.Dir != r.Root:
		return nil
	}
	labels := map[string]string{} // by file
	visit := func(dir string, entries []files.Entry, _ error) {
		entry, ok := files.Find(entries, skill.FileName)
		if !ok || dir == r.Dir || entry.Kind == files.Folder || entry.Link && r.Local {
			return
		}
		rel, _ := files.Below(r.Dir, dir)
		if at, ok := placeOf(strings.Split(rel, "/")); ok && (at.tag != hiddenTag || r.HiddenDirs) {
			s := readForGitHub(v, dir, at.namespace, r.Local)
			found, labels[s.File] = append(found, s), at.label(s.Name)
		}
	}
	files.Walker{View: v, Way: func(string) files.Way { return files.Usual }, Visit: visit}.Walk(r.Dir)
	if !r.Local {
		slices.SortStableFunc(found, func(a, b Skill) int { return cmp.Compare(labels[a.File], labels[b.File]) })
	}
	markNamesakes(found, func(s Skill) bool { return labels[s.File] == s.Name && !r.Local })
	return found
}

// markNamesakes sets SameAs. Of the skills with one name, the first exact one wins, or else the first.
func markNamesakes(found []Skill, isExact func(Skill) bool) {
	winners := map[string]Skill{}
	for _, s := range found {
		if winner, ok := winners[s.Name]; !ok || isExact(s) && !isExact(winner) {
			winners[s.Name] = s
		}
	}
	for i, s := range found {
		if winner := winners[s.Name]; s.Name != "" && winner.File != s.File {
			found[i].SameAs = winner.File
		}
	}
}

func readForGitHub(v *files.View, dir, namespace string, local bool) Skill {
	s := Skill{File: files.Child(dir, skill.FileName), Name: filepath.Base(dir), Namespace: namespace}
	if !local && v.Stat(s.File).Link {
		s.Folder, s.Dropped = s.Name, message.New("it is a symbolic link, which arrives as a file that holds the target's path")
		return s
	}
	h := readHeader(v, s.File, githubTitle, parseForGitHub)
	s.Dropped, s.Span = h.dropped, h.span
	folders := []string{s.Name, cmp.Or(namespace, s.Name)}
	if local && h.name != "" {
		s.Name = h.name
	}
	for _, name := range append(folders, s.Name) {
		if !isGitHubName(name) {
			s.Name, s.Dropped = "", message.New(
				"%s is not a name of up to 64 ASCII letters, digits, spaces, dots, underscores and hyphens that starts with a letter or a digit",
				text.Quote(name))
			return s
		}
	}
	s.Folder = s.Name
	return s
}

var githubName = memo.Regexp(`^[a-zA-Z0-9][a-zA-Z0-9._ -]{0,63}$`)

func isGitHubName(name string) bool {
	return githubName().MatchString(name) && !strings.Contains(name, "..")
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
	fields, ok := parseBlock(block)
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
