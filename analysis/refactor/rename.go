package refactor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Reasons not to rename, to which a caller can add advice of its own.
var (
	ErrNothingToRename = message.Errorf("only a skill or a parameter can be renamed")
	ErrNamedAfterRoot  = message.Errorf("this skill is named after the workspace folder")
)

// LinkError says that a rename would have to change a symbolic link.
type LinkError struct{ Link message.Path }

// Message returns the error as a clause.
func (e LinkError) Message() message.Message {
	return message.New("%s is a symbolic link to this skill", e.Link)
}

func (e LinkError) Error() string { return e.Message().String() }

// Renamable returns the span at an offset that can be renamed, and its name.
func Renamable(snapshot *workspace.Snapshot, path string, offset int) (text.Span, string, error) {
	if s, span, ok := xref.SkillAt(snapshot, path, offset); ok {
		name := span.In(snapshot.View.Read(path).Text)
		if prefix, bare := workspace.SplitID(name); prefix != "" && span != s.Doc.ValueSpan("name") && span != s.Doc.Anchor() {
			return text.Span{Start: span.Start + len(prefix), End: span.End}, bare, movable(snapshot, s)
		}
		if path == s.Path && span.Start < s.Doc.Front.End {
			name = s.Doc.Front.Root.Get("name").Str()
			if name == "" {
				name = xref.BaseName(s)
			}
		}
		return span, name, movable(snapshot, s)
	}
	if _, u, ok := xref.ParameterAt(snapshot, path, offset); ok && u.Node != nil {
		return u.Span, u.Name, nil
	}
	return text.Span{}, "", ErrNothingToRename
}

// Renaming is the change that a rename makes, the further edits that only the
// author can confirm, and what has to stay as it is.
type Renaming struct {
	change.Set
	Uncertain  []change.Edit
	Unquotable []paths.Target // the paths that stay, as their place cannot contain the new one
	Leftovers  []paths.Target // the old name in prose, which gets no edit
	NotUTF8    []string       // the files that would have had edits, in order
}

// Doubts returns the places of the uncertain edits.
func (set *Renaming) Doubts() (places []paths.Target) {
	for _, edit := range set.Uncertain {
		places = append(places, paths.Target{Path: edit.Path, Span: edit.Span})
	}
	return places
}

// Rename renames the skill or parameter at an offset. It refuses if a file that is not UTF-8 has to change,
// and fails if ctx ends.
func Rename(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int, name string) (set Renaming, err error) {
	var old []string
	if s, span, ok := xref.SkillAt(snapshot, path, offset); ok {
		set, err = renameSkill(ctx, snapshot, s, name, paths.Target{Path: path, Span: span})
		old = namesOf(s)
	} else if ps, u, ok := xref.ParameterAt(snapshot, path, offset); ok && u.Node != nil {
		set.Set, err = renameParameter(ps, u.Name, name)
	} else {
		err = ErrNothingToRename
	}
	if err != nil {
		return Renaming{}, err
	}
	return set.inUTF8(ctx, snapshot, path, old)
}

// inUTF8 returns the renaming, unless it has to change a file that is not UTF-8, or ctx has ended.
func (set *Renaming) inUTF8(ctx context.Context, snapshot *workspace.Snapshot, path string, old []string) (Renaming, error) {
	set.skipOtherEncodings(ctx, snapshot, path, old)
	if ctx.Err() != nil {
		return Renaming{}, ctx.Err()
	}
	if len(set.NotUTF8) > 0 {
		forOne := message.New("Save it as UTF-8, and rename again")
		forSeveral := message.New("Save them as UTF-8, and rename again")
		return Renaming{}, message.Errorf("%s", NotUTF8(snapshot, set.NotUTF8, forOne, forSeveral))
	}
	return *set, nil
}

// movable says why a skill cannot be renamed from here.
func movable(snapshot *workspace.Snapshot, s *resolve.Skill) error {
	scope, view := snapshot.Around(s.Path), snapshot.View
	if !scope.Contains(s.Path) {
		return message.Errorf("%s is outside the workspace", s.Site.PathOf(s.Path))
	}
	for _, path := range xref.PathsOf(snapshot, s) {
		if other, ok := snapshot.Skill(path); ok && (view.Stat(xref.NamedPath(other)).Link || view.Stat(path).Link) {
			return LinkError{s.Site.PathOf(xref.NamedPath(other))}
		}
	}
	return nil
}

// renameSkill leaves a name that is a free label alone, unless the cursor is on it.
func renameSkill(ctx context.Context, snapshot *workspace.Snapshot, s *resolve.Skill, name string, cursor paths.Target) (Renaming, error) {
	if err := movable(snapshot, s); err != nil {
		return Renaming{}, err
	}
	// The new name may be given as a whole ID, with the plugin's prefix.
	given, bare := workspace.SplitID(name)
	if slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return strings.HasPrefix(v.ID, given) }) {
		name = bare
	}
	if problem := resolve.NameProblem(name); !problem.IsZero() {
		return Renaming{}, message.Errorf("%s: use lower-case letters, digits and single hyphens", problem)
	}
	moves, err := skillMoves(snapshot, s, name)
	if err != nil {
		return Renaming{}, err
	}
	ofTests, err := evalsMoves(snapshot, s, name)
	if err != nil {
		return Renaming{}, err
	}
	set := Renaming{Set: change.Set{Title: message.New("Rename the skill to %s", name), Moves: append(ofTests, moves...)}}
	set.followPaths(ctx, snapshot)
	node := s.Doc.Front.Root.Get("name")
	identifies := func(id string) bool {
		_, bare := workspace.SplitID(id)
		return node != nil && (id == node.Text || bare == node.Text)
	}
	onName := cursor == xref.Declaration(snapshot, s.Path) || identifies(cursor.Span.In(snapshot.View.Read(cursor.Path).Text))
	nameIsID := slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return identifies(v.ID) })
	renamesName := node != nil && (onName || identifies(xref.BaseName(s)) || nameIsID)
	if renamesName {
		set.Edits = append(set.Edits, nameEdit(s, name))
	}
	for _, m := range xref.MentionsOf(ctx, snapshot, s) {
		old := m.Span.In(snapshot.View.Read(m.Path).Text)
		prefix, _ := workspace.SplitID(old)
		other := m.Winner.Neighbour(prefix + name)
		taken := other != nil && other.Path != s.Path && m.Winner.Installed()
		if taken && (prefix == "" || snapshot.Around(s.Path).Contains(other.Path)) {
			return Renaming{}, errNameTaken(s.Site, other)
		}
		if identifies(old) && renamesName || !identifies(old) && len(moves) > 0 {
			m.Uncertain = m.Uncertain && m.Target != cursor
			set.respell(snapshot.View, m, prefix+name)
		}
	}
	set.Leftovers = set.findLeftovers(ctx, snapshot, s, name)
	return set, nil
}

// nameEdit changes the name that a skill has.
func nameEdit(s *resolve.Skill, name string) change.Edit {
	if len(s.JudgesThat((*resolve.Runtime).ReadsNameRaw)) > 0 && resolve.NameProblem(name).IsZero() {
		return change.Edit{Path: s.Path, Edit: s.Doc.SetValue("name", name)}
	}
	if node := s.Doc.Front.Root.Get("name"); node.Style == tree.Quoted {
		return change.Edit{Path: s.Path, Edit: respelled(s.Doc.Text, node, name)}
	}
	return change.Edit{Path: s.Path, Edit: s.Doc.SetValue("name", tree.ScalarYAML(name))}
}

// respell adds the edit that gives a mention another ID.
func (set *Renaming) respell(view *files.View, m xref.Mention, id string) {
	src := view.Read(m.Path).Text
	edit := change.Edit{Path: m.Path, Edit: text.Edit{Span: m.Span, New: id}}
	switch {
	case slices.ContainsFunc(set.Edits, func(e change.Edit) bool { return e.Path == edit.Path && e.Overlaps(edit.Span) }):
	case m.Uncertain:
		set.Uncertain = append(set.Uncertain, edit)
	case m.SharedRule.Empty():
		set.Edits = append(set.Edits, edit)
	case !strings.HasPrefix(id, m.Span.In(src)):
		// The other skills keep their rule, and this one gets a copy.
		edit.Edit = text.Edit{Span: text.At(m.SharedRule.End), New: ", " + src[m.SharedRule.Start:m.Span.Start] + id + src[m.Span.End:m.SharedRule.End]}
		// It is there already when the move is followed in the middle of a rename.
		if !strings.HasPrefix(src[m.SharedRule.End:], edit.New) {
			set.Edits = append(set.Edits, edit)
		}
	}
}

// skillMoves returns the moves that give a skill's folder or file a name, or the collision.
func skillMoves(snapshot *workspace.Snapshot, s *resolve.Skill, name string) (moves []change.Move, err error) {
	view := snapshot.View
	for _, v := range s.Verdicts {
		prefix, _ := workspace.SplitID(v.ID)
		other := snapshot.Mentioned(s, prefix+name)
		// A copy of the plugin at home is an older version, and does not compete for the ID.
		if other != nil && view.Real(other.Path) != view.Real(s.Path) && (prefix == "" || snapshot.Around(s.Path).Contains(other.Path)) {
			return nil, errNameTaken(s.Site, other)
		}
	}
	from := xref.NamedPath(s)
	to := files.Child(filepath.Dir(from), name)
	if s.Flat {
		to += ".md"
	}
	entries, _ := view.List(filepath.Dir(from))
	_, exists := files.Find(entries, filepath.Base(to))
	containsRoot := slices.ContainsFunc(snapshot.Workspace().Dirs, func(root string) bool { return files.Within(from, root) })
	switch {
	case from == to:
		return nil, nil
	case view.Exists(files.Child(from, ".git")) || containsRoot:
		// A repository or a root of the workspace stays where it is.
		if s.Doc.Front.Root.Get("name") == nil {
			err = ErrNamedAfterRoot
		}
		return nil, err
	case exists:
		return nil, message.Errorf("%s already exists", s.Site.PathOf(to))
	case !s.Flat && !strings.EqualFold(filepath.Base(s.Path), skill.FileName) && filepath.Base(s.Path) == xref.BaseName(s)+".md":
		moves = []change.Move{{From: s.Path, To: files.Child(s.Dir, name+".md")}} // in a catalog
	}
	return append(moves, change.Move{From: from, To: to}), nil
}

func errNameTaken(site *resolve.Site, other *resolve.Verdict) error {
	if other.Path == "" {
		return message.Errorf("the ID %s is taken by a built-in skill of %s", text.Quote(other.ID), other.Runtime.Title)
	}
	return message.Errorf("the ID %s is taken by %s", text.Quote(other.ID), site.PathOf(other.Path))
}

// respelled writes a word that needs no escape in a scalar's place, and keeps its quotes.
func respelled(src string, n *tree.Node, word string) text.Edit {
	if n.Style == tree.Quoted && n.Span.End-n.Span.Start >= 2 && src[n.Span.Start] == src[n.Span.End-1] {
		return text.Edit{Span: text.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}, New: word}
	}
	return text.Edit{Span: n.Span, New: tree.ScalarYAML(word)}
}

func renameParameter(ps xref.Parameters, old, name string) (change.Set, error) {
	set := change.Set{Title: message.New("Rename the parameter to %s", name)}
	switch {
	case name == "" || strings.ContainsAny(name, " \t\r\n\"'\\:#"):
		return set, message.Errorf("%s is not a valid parameter name: leave out spaces, quotes, colons and #", text.Quote(name))
	case name != old && (ps.Declared.Root.Get(name) != nil || ps.Values.Root.Get(name) != nil):
		return set, message.Errorf("there is already a parameter %s", text.Quote(name))
	}
	for _, u := range ps.UsesOf(old) {
		if u.Node != nil {
			set.Edits = append(set.Edits, change.Edit{Path: u.Path, Edit: respelled(ps.Owner.Site.View.Read(u.Path).Text, u.Node, name)})
		}
	}
	return set, nil
}
