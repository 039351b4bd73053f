package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/analysis/refactor"
	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/save"
	"skillsp/internal/text"
	"skillsp/resolve"
)

func (a *app) renameCommand() *cobra.Command {
	var diff bool
	cmd := &cobra.Command{
		Use: "rename OLD NEW", Short: "Rename a skill, and update the paths and mentions that refer to it",
		Long: "Rename a skill, and update the paths and mentions that refer to it in the project.\n" +
			"OLD is its name, its ID or its path. If a file cannot be changed, none is.",
		Example: "  skillsp rename mail sort-mail --diff",
		Args:    cobra.ExactArgs(2),
		RunE:    func(_ *cobra.Command, args []string) error { return a.rename(args[0], args[1], diff) },
	}
	cmd.Flags().BoolVar(&diff, "diff", false, "print the rename as a patch for git apply, and change nothing")
	return a.withRuntimeFlags(cmd, "text", "json")
}

func (a *app) rename(old, name string, diff bool) error {
	if diff && a.format != "text" {
		return errDiffWithFormat
	}
	snapshot, s, err := a.skillToRename(old)
	if err != nil {
		return err
	}
	set, err := refactor.RenameSkill(context.Background(), snapshot, s, old, name)
	if err != nil {
		return message.Errorf("cannot rename %s: %w", old, err)
	}
	replacements, err := a.replacements(snapshot.View, set.Edits)
	if err != nil {
		return err
	}
	if len(replacements)+len(set.Moves) == 0 {
		return message.Errorf("cannot rename %s: it already has the name %s", old, name)
	}
	doubts := append(set.Doubts(), set.Leftovers...)
	if diff {
		return a.printRenamePatch(snapshot.View, replacements, set, doubts)
	}
	report := a.reportOnRename(snapshot.View, s, set, replacements, doubts) // while the files are where they were
	if failures := save.Together(replacements, set.Moves); len(failures) > 0 {
		return a.renameFailed(snapshot.View, failures)
	}
	return a.printRename(report)
}

// skillToRename finds a skill by its path, or else by a name. The snapshot's workspace is the skill's project.
func (a *app) skillToRename(old string) (*workspace.Snapshot, *resolve.Skill, error) {
	here, _, err := a.open(nil)
	if err != nil {
		return nil, nil, err
	}
	path := a.Host.ActualCase(here.View, a.out.Absolute(old))
	isPath := strings.ContainsAny(old, `/\`) || old == "." || strings.HasSuffix(old, ".md")
	roots := []string{here.Site(a.Dir).Project}
	if isPath && !files.Within(roots[0], path) {
		roots = here.Around(path).Dirs
	}
	snapshot := here.WithOptions(workspace.Options{Host: a.Host, Runtimes: a.runtimes, Launch: a.Dir, Roots: roots})
	if isPath {
		if s, ok := xref.SkillIn(snapshot, path); ok {
			return snapshot, s, nil
		}
	}
	found, near := refactor.SkillsNamed(snapshot, old) // an ID may have a slash
	switch {
	case len(found) == 1:
		s, _ := snapshot.Skill(found[0])
		return snapshot, s, nil
	case len(found) > 1:
		const maxNamed = 10
		named := make([]message.Path, len(found))
		for i, path := range found {
			named[i] = a.out.PathOf(path)
		}
		return nil, nil, message.Errorf("several skills are named %q, so give the path of one: %s", old, message.AndMore(named, maxNamed))
	case isPath:
		return nil, nil, message.Errorf("%s is not a skill's folder or file", old)
	case near != "":
		return nil, nil, message.Errorf("no skill in this project is named %q: did you mean %s?", old, near)
	default:
		return nil, nil, message.Errorf("no skill in this project is named %q: give its path, or see skillsp list", old)
	}
}

// editsByFile sorts edits by real path and by place.
func editsByFile(view *files.View, edits []change.Edit) map[string][]text.Edit {
	byFile := map[string][]text.Edit{}
	for _, e := range edits {
		if path := view.Real(e.Path); !slices.Contains(byFile[path], e.Edit) { // links may lead to one file twice
			byFile[path] = append(byFile[path], e.Edit)
		}
	}
	for _, inFile := range byFile {
		text.Sort(inFile)
	}
	return byFile
}

// replacements returns the files that edits change, by real path.
func (a *app) replacements(view *files.View, edits []change.Edit) (all []save.Replacement, _ error) {
	byFile := editsByFile(view, edits)
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		file := view.Read(path)
		if file.Err != nil {
			return nil, a.renameFailed(view, []save.Failure{{Path: path, Err: file.Err}})
		}
		if after := text.Apply(file.Text, byFile[path]); after != file.Text {
			all = append(all, save.Replacement{Path: path, Before: file.Text, After: after})
		}
	}
	return all, nil
}

func (a *app) renameFailed(view *files.View, failures []save.Failure) error {
	for _, f := range failures[1:] {
		a.out.WarnLine(message.New("cannot restore %s: %s", a.realPathOf(view, f.Path), f.Err))
	}
	path := a.realPathOf(view, failures[0].Path)
	if len(failures) > 1 {
		return message.Errorf("the rename is half done, because %s cannot be changed: %w", path, failures[0].Err)
	}
	return message.Errorf("nothing was renamed, because %s cannot be changed: %w", path, failures[0].Err)
}
