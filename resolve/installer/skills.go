package installer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/skill"
)

// Skills is the npm package skills, modelled on version 1.7.4.
var Skills = &Installer{
	Title:     skillsTitle,
	Find:      findForSkills,
	Selects:   func(s Skill, name string) bool { return s.Name != "" && strings.EqualFold(s.Name, name) },
	LeavesOut: []string{"metadata.json"},
}

const (
	skillsTitle = "skills add"

	skillsFolderDepth = 3 // of the search in a known folder of skills
	fullDepth         = 5
)

var skippedFolders = []string{"node_modules", ".git", "dist", "build", "__pycache__"}

type skillsSearch struct {
	search
	locked  []string        // from skills-lock.json
	met     map[string]bool // by file
	winners map[string]int  // by name, an index in found
}

func findForSkills(v *files.View, r Request) []Skill {
	s := &skillsSearch{search: search{Request: r, view: v}, met: map[string]bool{}, winners: map[string]int{}}
	s.locked = s.lockedNames()
	s.meet(r.Dir)
	if len(s.winners) > 0 && !r.FullDepth {
		return s.found
	}
	s.walk(r.Dir, 1)
	known := slices.Concat([]string{"skills", "skills/.curated", "skills/.experimental", "skills/.system"}, agentFolders)
	for _, folder := range known {
		s.walk(filepath.Join(r.Dir, folder), skillsFolderDepth)
	}
	for _, dir := range s.pluginFolders() {
		s.walk(dir, 1)
	}
	if len(s.winners) == 0 || r.FullDepth {
		s.walkAll(r.Dir, fullDepth)
	}
	s.markOverwritten()
	return s.found
}

// walk meets the skills below dir, and does not look inside them.
func (s *skillsSearch) walk(dir string, depth int) {
	for _, entry := range s.subfolders(dir) {
		child := files.Child(dir, entry.Name)
		if !entry.Link && !s.meet(child) && depth > 1 && !slices.Contains(skippedFolders, entry.Name) {
			s.walk(child, depth-1)
		}
	}
}

// walkAll also looks inside skills.
func (s *skillsSearch) walkAll(dir string, depth int) {
	s.meet(dir)
	if depth == 0 {
		return
	}
	for _, entry := range s.subfolders(dir) {
		if !entry.Link && !slices.Contains(skippedFolders, entry.Name) {
			s.walkAll(files.Child(dir, entry.Name), depth-1)
		}
	}
}

// meet adds the skill in a folder, and reports whether there is one.
func (s *skillsSearch) meet(dir string) bool {
	file := files.Child(dir, skill.FileName)
	if !s.has(file) {
		return false
	}
	if s.met[file] {
		return true
	}
	s.met[file] = true
	h := readHeader(s.view, file, skillsTitle, parseForSkills)
	found := Skill{File: file, Dropped: h.dropped, Span: h.span, Internal: h.internal}
	if h.dropped.IsZero() {
		found.Name = cmp.Or(h.name, filepath.Base(dir)) // for a name of spaces
		found.Folder = skillsFolder(found.Name)
	}
	winner, taken := s.winners[found.Name]
	switch {
	case !h.dropped.IsZero(), h.internal && !s.ByName:
	case s.isLocked(dir, found.Name):
		found.Locked, found.Dropped = true, message.New("%s lists it as installed from elsewhere", lockFile)
	case taken:
		found.SameAs = s.found[winner].File
	default:
		s.winners[found.Name] = len(s.found)
	}
	s.found = append(s.found, found)
	return true
}

// markOverwritten finds the skills whose names differ and give one folder. The last one stays.
func (s *skillsSearch) markOverwritten() {
	last := map[string]string{}
	for i, found := range slices.Backward(s.found) {
		if winner, ok := s.winners[found.Name]; ok && winner == i {
			s.found[i].OverwrittenBy = last[found.Folder]
			last[found.Folder] = cmp.Or(last[found.Folder], found.File)
		}
	}
}

var (
	skillsFrontmatter = memo.Regexp(`(?s)\A\x{FEFF}?---\r?\n(.*?)\r?\n---`)
	lineEnds          = memo.Regexp(`[\r\n]+`)
	notInFolderName   = memo.Regexp(`[^a-z0-9._]+`)
)

func parseForSkills(doc *skill.Document) header {
	match := skillsFrontmatter().FindStringSubmatch(doc.Text)
	if match == nil {
		return noFrontmatter(doc)
	}
	fields, ok := frontmatter.YAML(tree.StrictYAML).Standard(strings.ToValidUTF8(match[1], "\ufffd") + "\n")
	if !ok {
		return invalidYAML(doc)
	}
	for _, key := range []string{"name", "description"} {
		switch value := fields.Get(key); {
		case value == nil || value.Is(tree.Null) || value.Is(tree.String) && value.Text == "":
			return missing(doc, key)
		case !value.Is(tree.String):
			return wrongKind(doc, key, value.Kind, tree.String)
		}
	}
	return header{
		name:     strings.TrimSpace(lineEnds().ReplaceAllString(fields.Get("name").Text, " ")),
		internal: fields.Get("metadata", "internal").IsBool(true),
	}
}

// skillsFolder returns the name of the folder that a skill is installed as.
func skillsFolder(name string) string {
	const maxLength = 255
	folder := strings.Trim(notInFolderName().ReplaceAllString(strings.ToLower(name), "-"), ".-")
	return cmp.Or(folder[:min(len(folder), maxLength)], "unnamed-skill")
}
