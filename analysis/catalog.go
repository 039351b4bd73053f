package analysis

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve"
	"skillsp/schema/catalog"
	"skillsp/schema/config"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// CheckCatalog returns the findings on the index of a local catalog, for the given runtimes that read catalogs.
// Any other file has no findings.
func CheckCatalog(view *files.View, path string, runtimes []*resolve.Runtime, cfg *config.Config) []finding.Finding {
	index, ok := catalog.At(view, path)
	if !ok {
		return nil
	}
	var notes []resolve.Note
	if index.Unread != nil {
		notes = append(notes, resolve.Note{
			Rule: rule.CatalogUnchecked, Impact: resolve.Alters, Cause: message.New("skillsp does not check this catalog: %s", index.Unread),
			Advice: message.New("If it lists too many skills, split it into several catalogs."),
		})
	}
	if note, ok := resolve.Garbled(view.Read(path).Text); ok && !slices.ContainsFunc(index.Problems, func(f catalog.Problem) bool { return f.Encoding }) {
		notes = append(notes, note)
	}
	for _, problem := range index.Problems {
		notes = append(notes, catalogProblemNote(path, problem))
	}
	for _, entry := range index.Entries {
		notes = append(notes, listedFileNotes(view, path, entry)...)
	}
	var byRuntime []runtimeNote
	for _, r := range runtimes {
		if !r.ReadsCatalogs() {
			continue
		}
		for _, note := range notes {
			note.Path = path
			byRuntime = append(byRuntime, runtimeNote{note, r})
		}
	}
	return applyConfig(view, fromNotes(byRuntime), cfg)
}

func catalogProblemNote(path string, problem catalog.Problem) resolve.Note {
	note := resolve.Note{
		Rule: rule.CatalogInvalid, Span: problem.Span, Impact: resolve.Drops,
		Effect: message.New("drop this entry"), Cause: problem.Cause, Advice: problem.Advice,
	}
	if problem.Fatal {
		note.Effect = message.New("load nothing from this catalog")
	}
	if problem.Inferred {
		note.Evidence = resolve.Inferred
	}
	if problem.Repair != nil {
		note.Fixes = []change.Set{change.Sure(problem.Title, path, *problem.Repair)}
	}
	return note
}

// listedFileNotes compares an entry with its folder. A missing folder gives one note, however many files the entry
// lists.
func listedFileNotes(view *files.View, index string, entry catalog.Entry) []resolve.Note {
	root := filepath.Dir(index)
	name := entry.Name.Text
	if entry.Files == nil {
		return nil
	}
	folder := paths.Descend(view, root, name)
	if folder.Kind != files.Folder || folder.WrongCase {
		note := resolve.Note{
			Rule: rule.CatalogFileMissing, Span: entry.Name.Span, Impact: resolve.Drops, Effect: message.New("fail to download this skill"),
			Cause:  message.New("there is no folder %s next to %s", text.Quote(name), catalog.IndexName),
			Advice: message.New("Put the skill's files there, or remove the entry."),
		}
		if folder.Kind == files.Folder {
			note.Advice = message.New("The folder is named %s, and names are case-sensitive.", text.Quote(folder.CorrectPath))
		}
		return []resolve.Note{note}
	}
	var notes []resolve.Note
	for _, file := range entry.Files.Items {
		if !file.Is(tree.String) || !catalog.Listable(file.Text) {
			continue
		}
		if note, dead := listedFileNote(view, index, folder.Path, file); dead {
			notes = append(notes, note)
		}
	}
	return notes
}

func listedFileNote(view *files.View, index, dir string, file *tree.Node) (resolve.Note, bool) {
	note := resolve.Note{Rule: rule.CatalogFileMissing, Span: file.Span, Impact: resolve.Drops, Effect: message.New("fail to download this file")}
	rewrite := func(path string, safe bool) {
		fix := change.Guess(message.New("Change to %s", paths.Shorten(path)), index, text.Edit{Span: file.Span, New: tree.QuoteJSON(path)})
		fix.Safe = safe
		note.Fixes = append(note.Fixes, fix)
	}
	shown := paths.Shorten(filepath.Base(dir) + "/" + file.Text)
	found := paths.Descend(view, dir, file.Text)
	switch {
	case found.Unreadable:
		return note, false
	case found.Kind == files.Missing:
		note.Cause = message.New("%s does not exist", shown)
		note.Advice = message.New("Add the file, or remove it from the list.")
		if near := nearestSibling(view, found.Path, file.Text); near != "" {
			note.Advice = message.New("Did you mean %s?", paths.Shorten(near))
			rewrite(near, false)
		}
	case found.Kind != files.Regular:
		note.Cause = message.New("%s is not a file", shown)
		note.Advice = message.New("List each file of the folder separately.")
	case found.WrongCase:
		note.Cause = message.New("%s is not found on a case-sensitive system, such as most servers", shown)
		note.Advice = message.New("Write %s.", paths.Shorten(found.CorrectPath))
		rewrite(found.CorrectPath, !found.Ambiguous)
	default:
		return note, false
	}
	return note, true
}

// nearestSibling returns the file in the same folder of which rel is probably a misspelling, or "".
func nearestSibling(view *files.View, path, rel string) string {
	entries, _ := view.List(filepath.Dir(path))
	var names []string
	for _, e := range entries {
		if e.Kind == files.Regular {
			names = append(names, e.Name)
		}
	}
	if near := text.Nearest(filepath.Base(path), names); near != "" {
		return rel[:strings.LastIndexByte(rel, '/')+1] + near
	}
	return ""
}

// checkUnlisted reports the bundled files that a catalog's skill refers to, directly or through its Markdown
// files, and that its entry does not list.
func checkUnlisted(s *resolve.Skill) []finding.Finding {
	view := s.View
	judges := s.JudgesThat((*resolve.Runtime).ReadsCatalogs)
	if len(judges) == 0 {
		return nil
	}
	entry, index, ok := catalog.EntryOf(view, s.Dir)
	if !ok || entry.Files == nil || entry.Dropped {
		return nil
	}
	if !utf8.ValidString(entry.Files.Span.In(view.Read(index).Text)) {
		return nil // the index has a finding, and its unreadable names could mean any file
	}
	var findings []finding.Finding
	seen := map[string]bool{s.Path: true}
	queue := []string{s.Path}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, ref := range resolve.Document(view.Read(from)).Body().References {
			found := paths.Locate(s, from, ref)
			rel, inside := files.Below(s.Dir, found.Path)
			if ref.Label || from != s.Path && ref.Form != skill.InLink || found.Kind != files.Regular || !inside || seen[found.Path] {
				continue
			}
			seen[found.Path] = true
			if paths.IsBundledProse(s, found) {
				queue = append(queue, found.Path)
			}
			// A path that is listed in a wrong form has its finding in the index.
			if slices.ContainsFunc(entry.Files.Items, func(file *tree.Node) bool { return strings.EqualFold(file.Text, rel) }) {
				continue
			}
			f := finding.Finding{
				Path: from, Span: ref.Span, Severity: rule.Warning, Rule: rule.CatalogFileUnlisted, Runtimes: judges,
				Message: message.New("%s will not download %s: the skill's entry in %s does not list it. Add it to files, and raise the version.",
					finding.RuntimeTitles(s.Judged, (*resolve.Runtime).ReadsCatalogs), paths.Shorten(rel), catalog.IndexName),
				Related: []resolve.Place{{Path: index, Span: entry.Files.Span, Label: message.New("the entry's files")}},
			}
			if catalog.Listable(rel) {
				fix := change.Guess(message.New("Add %s to %s", paths.Shorten(rel), catalog.IndexName), index, entry.Add(view.Read(index).Text, rel))
				fix.Safe = !strings.Contains("/"+rel, "/.") // a hidden file, such as .env, may be left out on purpose
				f.Fixes = []change.Set{fix}
			}
			findings = append(findings, f)
		}
	}
	return findings
}
