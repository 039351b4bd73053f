package workspace

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"skillsp/analysis/overlap"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/parallel"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// descriptionIndexes has the latest index of each listing. Successive snapshots share it.
type descriptionIndexes = memo.Table[listingKey, *atomic.Pointer[descriptionIndex]]

// descriptionIndex is the descriptions of a listing's skills in one view. It contains
// only what each file decides alone; whether a skill is listed is asked afterwards.
type descriptionIndex struct {
	baseline
	*overlap.Index
	paths []string // sorted
}

// maxEdited is the number of edited skills from which an index is rebuilt.
const maxEdited = 64

// Competitors returns the few skills that are most like one in a runtime's listing, the nearest first.
func (s *Snapshot) Competitors(of *resolve.Skill, v *resolve.Verdict, limit int) []overlap.Competitor {
	return s.competitors(of, v, limit, (*overlap.Index).Nearest, func(a, b *overlap.Description) bool { return overlap.Similarity(a, b) > 0 })
}

// confusedWith returns the nearest skill in a runtime's listing that a model cannot distinguish from the given skill.
func (s *Snapshot) confusedWith(of *resolve.Skill, v *resolve.Verdict) (overlap.Competitor, bool) {
	if found := s.competitors(of, v, 1, (*overlap.Index).Similar, overlap.Confusable); found != nil {
		return found[0], true
	}
	return overlap.Competitor{}, false
}

func (s *Snapshot) competitors(of *resolve.Skill, v *resolve.Verdict, limit int,
	search func(*overlap.Index, *overlap.Description) []*overlap.Description, counts func(a, b *overlap.Description) bool,
) (found []overlap.Competitor) {
	if v.Status != resolve.Listed || v.SameAs != nil || of.Pending {
		return nil
	}
	key, ok := s.listingOf(of, v)
	if !ok {
		return nil
	}
	entry, _ := v.Entry()
	ours := s.describe(of, entry)
	for _, near := range search(s.descriptionsIn(key).Index, ours) {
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
			field, _ := verdict.Summary()
			found = append(found, overlap.Competitor{
				ID: verdict.ID, Path: other.Path, Key: field, Similarity: overlap.Similarity(ours, theirs),
				OwnWords: ours.WordsNotIn(theirs), CompetitorWords: theirs.WordsNotIn(ours),
			})
		}
		if len(found) == limit {
			break
		}
	}
	return found
}

func (s *Snapshot) judgedIn(key listingKey, path string) *resolve.Skill {
	return s.world.Site(key.launch).Skill(path, []*resolve.Runtime{key.runtime})
}

type describedAs struct{ path, text string }

func (s *Snapshot) describe(of *resolve.Skill, entry resolve.Entry) *overlap.Description {
	shown, _ := entry.Summary()
	return memo.Of(&of.File.Derived, describedAs{of.Path, shown}, func() *overlap.Description {
		stem := filepath.Base(of.Dir)
		if of.Flat {
			stem = strings.TrimSuffix(filepath.Base(of.Path), ".md")
		}
		return overlap.Describe(&s.words, overlap.Skill{
			Path: of.Path, Names: [2]string{stem, of.Doc.Front.Root.Get("name").Str()}, Text: shown, Body: of.Doc.BodySpan.In(of.Doc.Text),
		})
	})
}

func (s *Snapshot) describeAll(key listingKey, paths []string) []*overlap.Description {
	all := make([]*overlap.Description, len(paths))
	parallel.Each(len(paths), func(i int) {
		judged := s.judgedIn(key, paths[i])
		all[i] = s.describe(judged, judged.Verdicts[0].WholeEntry())
	})
	return all
}

func (s *Snapshot) lastDescriptions(key listingKey) *atomic.Pointer[descriptionIndex] {
	return s.keptDescriptions.Get(key, func(listingKey) *atomic.Pointer[descriptionIndex] { return new(atomic.Pointer[descriptionIndex]) })
}

// descriptionsIn returns the kept index of a listing, corrected for what was edited since.
func (s *Snapshot) descriptionsIn(key listingKey) *descriptionIndex {
	return s.descriptions.Get(key, func(listingKey) *descriptionIndex {
		last := s.lastDescriptions(key)
		if kept := last.Load(); kept != nil {
			if edited, ok := kept.editedIn(s.View); ok && len(edited) < maxEdited {
				return &descriptionIndex{kept.baseline, kept.With(s.describeAll(key, edited)), kept.paths}
			}
		}
		paths := s.membersOf(key)
		index := &descriptionIndex{newBaseline(s.View, paths), overlap.NewIndex(s.describeAll(key, paths)), paths}
		last.Store(index)
		return index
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
