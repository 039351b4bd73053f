package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/overlap"
	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// descriptionIndexes has the index of each listing. It contains only what each file decides alone; whether
// a skill is listed is asked afterwards. Successive snapshots share it.
type descriptionIndexes = memo.Table[listingKey, *descriptionIndex]

type descriptionIndex struct {
	incremental.Index[*overlap.Description, overlap.Index]
	paths memo.Cell[[]string] // sorted
}

// Competitors returns the few skills that are most like one in a runtime's listing, the nearest first.
func (s *Snapshot) Competitors(of *resolve.Judged, v *resolve.Verdict, limit int) []overlap.Competitor {
	nearest := func(x overlap.Index, d *overlap.Description) []*overlap.Description { return x.Nearest(d, s.sameBody) }
	return s.competitors(of, v, limit, nearest, func(a, b *overlap.Description) bool { return overlap.Similarity(a, b) > 0 })
}

// confusedWith returns the nearest skill in a runtime's listing that a model cannot distinguish from the given skill.
func (s *Snapshot) confusedWith(of *resolve.Judged, v *resolve.Verdict) (overlap.Competitor, bool) {
	confusable := func(a, b *overlap.Description) bool { return overlap.Confusable(a, b, s.sameBody) }
	if found := s.competitors(of, v, 1, overlap.Index.Similar, confusable); found != nil {
		return found[0], true
	}
	return overlap.Competitor{}, false
}

func (s *Snapshot) sameBody(path, other string) bool {
	digest := func(file *files.File) overlap.BodyDigest {
		return overlap.DigestOf(resolve.Document(file).BodySpan.In(file.Text))
	}
	return files.Summary(s.View, path, files.Any, digest) == files.Summary(s.View, other, files.Any, digest)
}

func (s *Snapshot) competitors(of *resolve.Judged, v *resolve.Verdict, limit int,
	search func(overlap.Index, *overlap.Description) []*overlap.Description, counts func(a, b *overlap.Description) bool,
) (found []overlap.Competitor) {
	if v.Status != resolve.Listed || v.SameAs != nil || of.Pending {
		return nil
	}
	entry, _ := v.Entry()
	if shown, _ := entry.Summary(); shown == "" {
		return nil
	}
	key, ok := s.listingOf(of, v)
	if !ok {
		return nil
	}
	ours := s.describe(of, entry)
	for _, near := range search(s.descriptionsIn(key), ours) {
		if !counts(ours, near) {
			continue
		}
		other := s.judgedIn(key, near.Path)
		verdict := other.Verdicts[0]
		if verdict.Status != resolve.Listed || verdict.SameAs != nil || key.dir != "" && !shipTogether(of, v, other) {
			continue
		}
		entry, _ = verdict.Entry() // the budget may have cut more
		if theirs := s.describe(other, entry); theirs == near || counts(ours, theirs) {
			found = append(found, overlap.Competitor{
				ID: verdict.ID, Path: other.Path, Span: verdict.SummarySpan(), Similarity: overlap.Similarity(ours, theirs),
				OwnWords: ours.WordsNotIn(theirs), CompetitorWords: theirs.WordsNotIn(ours),
			})
		}
		if len(found) == limit {
			break
		}
	}
	return found
}

func (s *Snapshot) judgedIn(key listingKey, path string) *resolve.Judged {
	return s.world.Site(key.launch).Judge(path, []*resolve.Runtime{key.runtime})
}

// describe returns the description of a skill as an entry shows it. It keeps one that nothing is cut from.
func (s *Snapshot) describe(of *resolve.Judged, entry resolve.Entry) *overlap.Description {
	shown, lost := entry.Summary()
	matches := func(known *overlap.Description) bool { return known.Path == of.Path && known.Text == shown }
	if known, ok := files.KnownSummary(s.View, of.Path, matches); ok {
		return known
	}
	stem := filepath.Base(of.Dir)
	if of.Flat {
		stem = strings.TrimSuffix(filepath.Base(of.Path), ".md")
	}
	made := overlap.Describe(&s.words, overlap.Skill{Path: of.Path, Names: [2]string{stem, of.WrittenName()}, Text: shown})
	if version := s.View.KnownVersion(of.Path); version != nil && lost == "" {
		return memo.Keep(&version.Summaries, matches, made)
	}
	return made
}

func (s *Snapshot) descriptionIndexOf(key listingKey) *descriptionIndex {
	return s.keptDescriptions.Get(key, func(listingKey) *descriptionIndex { return new(descriptionIndex) })
}

// pathsIn returns the skill files that may be in a listing, sorted.
func (s *Snapshot) pathsIn(key listingKey) []string {
	return s.descriptionIndexOf(key).paths.Get(func() []string { return s.membersOf(key) })
}

func (s *Snapshot) descriptionsIn(key listingKey) overlap.Index {
	return s.descriptions.Get(key, func(listingKey) overlap.Index {
		return s.descriptionIndexOf(key).Get(s.View, func() []string { return s.pathsIn(key) }, func(path string) *overlap.Description {
			judged := s.judgedIn(key, path)
			return s.describe(judged, judged.Verdicts[0].WholeEntry())
		})
	})
}

// keepsDescriptions reports whether a later view differs only in the text of
// Markdown, and of files in the folders that skills bundle.
func (s *Snapshot) keepsDescriptions(view *files.View) bool {
	changed, ok := view.Changed(s.View)
	return ok && !slices.ContainsFunc(changed, func(path string) bool {
		if filepath.Ext(path) == ".md" {
			return false
		}
		dir := files.Parent(files.Parent(path))
		// At the top of a project there may be a skill, and settings too.
		return !view.Exists(files.Child(dir, skill.FileName)) || dir == s.Site(path).Project || strings.HasPrefix(filepath.Base(path), ".") ||
			strings.HasPrefix(filepath.Base(files.Parent(path)), ".")
	})
}
