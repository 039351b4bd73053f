package requests

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/evals"
)

// holder is a folder with evals: that of a skill, a plugin or a collection.
type holder struct {
	all      []Request
	requests map[string][]Request // by skill
	unread   map[string][]Unread  // by skill; "" for none
	mentions []Mention

	snapshot *workspace.Snapshot
	dir      string
	own      string             // the skill whose folder it is, or ""
	skills   func() []candidate // those at and below it
}

// candidate is a skill that a file may name.
type candidate struct {
	path  string
	names []string        // of its folder, and in its frontmatter
	ids   func() []string // the names, alone and after its plugin's
}

func newHolder(snapshot *workspace.Snapshot, dir string) *holder {
	contents := evals.In(snapshot.View, dir)
	if len(contents.Files)+len(contents.Cases) == 0 {
		return &holder{}
	}
	h := &holder{snapshot: snapshot, dir: dir, requests: map[string][]Request{}, unread: map[string][]Unread{}}
	if owner, ok := snapshot.OwnerPath(files.Child(dir, evals.Folder)); ok && files.Parent(owner) == dir {
		h.own = owner
	}
	h.skills = sync.OnceValue(func() (all []candidate) {
		paths := []string{h.own}
		if h.own == "" {
			paths = workspace.Scope{Snapshot: snapshot, Dirs: []string{dir}}.SkillPaths()
		}
		for _, path := range slices.DeleteFunc(paths, isFlat) {
			names := slices.Compact([]string{filepath.Base(files.Parent(path)), resolve.WrittenName(snapshot.View, path)})
			names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
			all = append(all, candidate{path, names, sync.OnceValue(func() []string { return idsOf(snapshot, path, names) })})
		}
		return all
	})
	for _, file := range contents.Files {
		h.addFile(file)
	}
	for _, folder := range contents.Cases {
		h.addCase(evals.ReadCase(snapshot.View, folder))
	}
	return h
}

func (h *holder) add(skills []candidate, file string, request evals.Request) {
	for _, s := range skills {
		r := Request{s.path, file, request}
		h.all, h.requests[s.path] = append(h.all, r), append(h.requests[s.path], r)
	}
}

// leaveOut notes the first problem of a file.
func (h *holder) leaveOut(path, file string, problem tree.Problem) {
	if known := h.unread[path]; len(known) == 0 || known[len(known)-1].Path != file {
		h.unread[path] = append(known, Unread{Path: file, Problem: problem})
	}
}

func (h *holder) addFile(file evals.File) {
	doc, unknown := h.document(file)
	if !unknown.IsZero() {
		if !file.MayBeData() {
			h.unread[h.own] = append(h.unread[h.own], Unread{file.Path, tree.Problem{Cause: unknown}, true})
		}
		return
	}
	skills, whyNone := h.skillsOf(file, doc)
	blamed := h.own
	if len(skills) > 0 {
		blamed = skills[0].path
	}
	if problems := slices.Concat(doc.Problems, doc.Skipped); len(problems) > 0 && (len(doc.Requests) > 0 || !file.MayBeData()) {
		h.leaveOut(blamed, file.Path, problems[0])
	}
	for _, request := range doc.Requests {
		targets, problem := skills, whyNone
		if request.Skill.Text != "" {
			targets, problem = h.mentioned(file.Path, request.Skill)
		}
		if len(targets) == 0 {
			h.leaveOut(blamed, file.Path, problem)
		}
		h.add(targets, file.Path, request)
	}
}

// document reads a file, or says why its format is unknown.
func (h *holder) document(file evals.File) (evals.Document, message.Message) {
	if !file.IsJSON() {
		return evals.Document{}, message.New("skillsp reads requests only from JSON files, case.yaml and prompt.md")
	}
	content := h.snapshot.View.Read(file.Path)
	doc := evals.Of(content)
	switch {
	case doc.Known:
		return doc, message.Message{}
	case errors.Is(content.Err, files.ErrTooLarge):
		return doc, message.Of(content.Err)
	default:
		return doc, message.New(`skillsp finds no list of {"query", "should_trigger"} or of {"prompt"} in this file`)
	}
}

// skillsOf returns the skill that a whole file is for, with its copies, or why there is none.
func (h *holder) skillsOf(file evals.File, doc evals.Document) (skills []candidate, whyNone tree.Problem) {
	whyNone.Cause = message.New(`nothing says which skill they are for; add "skill_name", or move the file into that skill's evals folder`)
	if doc.Skill.Text != "" {
		skills, whyNone = h.mentioned(file.Path, doc.Skill)
	}
	if h.own != "" {
		return h.skills(), whyNone
	}
	if len(skills) == 0 {
		skills = h.byPlace(file.Group, doc.Skill.Text == "")
	}
	return skills, whyNone
}

// byPlace returns the skill for the evals in the folder evals/group: that with its name, or else, if allowed,
// the only skill of the plugin.
func (h *holder) byPlace(group string, orOnlySkill bool) []candidate {
	if named := h.named(group); len(named) > 0 && h.areCopies(named) {
		return named
	}
	isHolder := func(plugin resolve.Plugin) bool { return plugin.Dir == h.dir }
	if all := h.skills(); orOnlySkill && len(all) == 1 && slices.ContainsFunc(h.snapshot.Site(all[0].path).PluginsAt(all[0].path), isHolder) {
		return all
	}
	return nil
}

// mentioned returns the skill that a name in a file means, with its copies, or why there is none.
func (h *holder) mentioned(file string, name evals.Name) ([]candidate, tree.Problem) {
	prefix, bare := workspace.SplitID(name.Text)
	skills := h.named(bare)
	if prefix != "" {
		skills = those(skills, func(s candidate) bool { return slices.Contains(s.ids(), name.Text) })
	}
	switch {
	case len(skills) == 0:
		return nil, tree.Problem{Span: name.Span, Cause: message.New("no skill in the folder that has these evals is called %s", text.Quote(name.Text))}
	case !h.areCopies(skills):
		return nil, tree.Problem{Span: name.Span, Cause: message.New("several different skills are called %s", text.Quote(name.Text))}
	}
	for _, s := range skills {
		h.mentions = append(h.mentions, Mention{s.path, file, name.Span})
	}
	return skills, tree.Problem{}
}

func (h *holder) named(name string) []candidate {
	if name == "" {
		return nil
	}
	return those(h.skills(), func(s candidate) bool { return slices.Contains(s.names, name) })
}

func (h *holder) areCopies(skills []candidate) bool {
	view := h.snapshot.View
	return !slices.ContainsFunc(skills[1:], func(s candidate) bool { return !view.Version(s.path).SameText(view.Version(skills[0].path)) })
}

func idsOf(snapshot *workspace.Snapshot, path string, names []string) []string {
	ids := slices.Clone(names)
	for _, plugin := range snapshot.Site(path).PluginsAt(path) {
		for _, name := range names {
			ids = append(ids, plugin.Name+":"+name)
		}
	}
	return ids
}
