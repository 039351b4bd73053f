package ide

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

var errNothingToRename = errors.New("only a skill or a parameter can be renamed; to rename a bundled file, move it in the editor")

// Renamable returns the span at an offset that can be renamed, and its name.
func Renamable(snapshot *workspace.Snapshot, path string, offset int) (text.Span, string, error) {
	if s, span, ok := skillAt(snapshot, path, offset); ok {
		name := span.In(snapshot.View.Read(path).Text)
		if path == s.Path && span.Start < s.Doc.Front.End {
			if name = s.Doc.Front.Root.Get("name").Str(); name == "" {
				name = stem(s)
			}
		}
		return span, name, movable(snapshot, s)
	}
	if _, u, ok := parameterAt(snapshot, path, offset); ok && u.node != nil {
		return u.Span, u.name, nil
	}
	return text.Span{}, "", errNothingToRename
}

// Rename returns the change that renames the skill or parameter at an offset.
func Rename(snapshot *workspace.Snapshot, path string, offset int, name string) (change.Set, error) {
	if s, span, ok := skillAt(snapshot, path, offset); ok {
		return renameSkill(snapshot, s, name, path == s.Path && span == s.Doc.ValueSpan("name"))
	}
	if ps, u, ok := parameterAt(snapshot, path, offset); ok && u.node != nil {
		return ps.rename(u.name, name)
	}
	return change.Set{}, errNothingToRename
}

// home returns the folder or flat file that is named after a skill.
func home(s *resolve.Skill) string {
	if s.Flat {
		return s.Path
	}
	return s.Dir
}

// movable says why a skill cannot be renamed from here.
func movable(snapshot *workspace.Snapshot, s *resolve.Skill) error {
	scope, view := snapshot.Around(s.Path), snapshot.View
	if !scope.Holds(s.Path) {
		return fmt.Errorf("%s lies outside the workspace", s.Site.Show(s.Path))
	}
	for _, other := range append(scope.Skills(), s) {
		if view.Real(other.Path) == view.Real(s.Path) && (view.Stat(home(other)).Link || view.Stat(other.Path).Link) {
			return fmt.Errorf("%s is a symbolic link to this skill, and an editor cannot change links", s.Site.Show(home(other)))
		}
	}
	return nil
}

// renameSkill leaves a name that is a free label alone, unless the cursor is on it.
func renameSkill(snapshot *workspace.Snapshot, s *resolve.Skill, name string, onName bool) (change.Set, error) {
	if err := movable(snapshot, s); err != nil {
		return change.Set{}, err
	}
	if fault := resolve.NameFault(name); fault != "" {
		return change.Set{}, fmt.Errorf("%s: use lower-case letters, digits and single hyphens", fault)
	}
	moves, err := skillMoves(snapshot, s, name)
	if err != nil {
		return change.Set{}, err
	}
	set := change.Set{Title: "Rename the skill to " + name, Moves: moves, Edits: Moved(snapshot, moves)}
	node := s.Doc.Front.Root.Get("name")
	identifies := func(id string) bool { return node != nil && id == node.Text }
	if node != nil && (onName || identifies(stem(s)) || slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return identifies(v.ID) })) {
		edit := s.Doc.SetValue("name", tree.ScalarYAML(name))
		if node.Style == tree.Quoted {
			edit = respelled(s.Doc.Text, node, name)
		}
		set.Edits = append(set.Edits, change.Edit{Path: s.Path, Edit: edit})
	}
	for _, m := range mentionsOf(snapshot, s) {
		old := m.Span.In(snapshot.View.Read(m.Path).Text)
		prefix := old[:strings.LastIndexByte(old, ':')+1] // a plugin's
		if other := m.winner.Beside(prefix + name); other != nil && other.Path != s.Path && m.winner.Installed() {
			return change.Set{}, taken(s.Site, other)
		}
		edit := change.Edit{Path: m.Path, Edit: text.Edit{Span: m.Span, New: prefix + name}}
		overlaps := func(e change.Edit) bool { return e.Path == edit.Path && e.Overlaps(edit.Span) }
		if (len(moves) > 0 || identifies(old)) && !slices.ContainsFunc(set.Edits, overlaps) {
			set.Edits = append(set.Edits, edit)
		}
	}
	return set, nil
}

// skillMoves returns the moves that give a skill's folder or file a name, or the collision.
func skillMoves(snapshot *workspace.Snapshot, s *resolve.Skill, name string) (moves []change.Move, err error) {
	view := snapshot.View
	for _, v := range s.Verdicts {
		other := snapshot.Mentioned(s, v.ID[:strings.LastIndexByte(v.ID, ':')+1]+name)
		if other != nil && view.Real(other.Path) != view.Real(s.Path) {
			return nil, taken(s.Site, other)
		}
	}
	from := home(s)
	to := files.Child(filepath.Dir(from), name)
	if s.Flat {
		to += ".md"
	}
	entries, _ := view.List(filepath.Dir(from))
	_, exists := files.Find(entries, filepath.Base(to))
	switch {
	case from == to:
		return nil, nil
	case view.Exists(files.Child(from, ".git")) || slices.ContainsFunc(snapshot.Workspace().Dirs, func(root string) bool { return files.Within(from, root) }):
		// The editor would lose its workspace.
		if s.Doc.Front.Root.Get("name") == nil {
			err = errors.New("this skill is named after the workspace folder; rename that outside the editor")
		}
		return nil, err
	case exists:
		return nil, fmt.Errorf("%s exists already", s.Site.Show(to))
	case !s.Flat && !strings.EqualFold(filepath.Base(s.Path), skill.FileName) && filepath.Base(s.Path) == stem(s)+".md":
		moves = []change.Move{{From: s.Path, To: files.Child(s.Dir, name+".md")}} // in a catalog
	}
	return append(moves, change.Move{From: from, To: to}), nil
}

func taken(site *resolve.Site, other *resolve.Verdict) error {
	by := "a built-in skill of " + other.Runtime.Title
	if other.Path != "" {
		by = site.Show(other.Path)
	}
	return fmt.Errorf("the ID %s is taken by %s", text.Quote(other.ID), by)
}

// respelled writes a word that needs no escape in a scalar's place, and keeps its quotes.
func respelled(src string, n *tree.Node, word string) text.Edit {
	if n.Style == tree.Quoted && n.Span.End-n.Span.Start >= 2 && src[n.Span.Start] == src[n.Span.End-1] {
		return text.Edit{Span: text.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}, New: word}
	}
	return text.Edit{Span: n.Span, New: tree.ScalarYAML(word)}
}

func (ps parameters) rename(old, name string) (change.Set, error) {
	set := change.Set{Title: "Rename the parameter to " + name}
	switch {
	case name == "" || strings.ContainsAny(name, " \t\r\n\"'\\:#"):
		return set, fmt.Errorf("%s cannot name a parameter: leave out spaces, quotes, colons and #", text.Quote(name))
	case name != old && (ps.declared.Root.Get(name) != nil || ps.values.Root.Get(name) != nil):
		return set, fmt.Errorf("there is a parameter %s already", text.Quote(name))
	}
	for _, u := range ps.usesOf(old) {
		if u.node != nil {
			set.Edits = append(set.Edits, change.Edit{Path: u.Path, Edit: respelled(ps.owner.Site.View.Read(u.Path).Text, u.node, name)})
		}
	}
	return set, nil
}
