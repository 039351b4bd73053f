package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// summary is a driver.Summary with what the engine needs to judge the file without its text.
type summary struct {
	driver.Summary
	version *files.Version // nil for a built-in skill

	writtenName string       // the name field, as the author meant it
	listedAt    text.Span    // the value of ListedKey
	listedCutAt text.Span    // what is cut if the model gets none of that value
	older       *driver.Note // what an older version of the runtime would do differently, if anything

	readable        bool
	isReadme        bool // it is a flat file without frontmatter
	isPage          bool // it is a document about skills that is named like one
	losesManualOnly bool // the author made it manual only, but the runtime loses that field
}

// summaryOf returns the summary of the runtime's reading of a file. It stays with the file's version, so
// the file is read only once. The text comes from the view, unless fetched is set.
func (s *setup) summaryOf(view *files.View, c driver.Candidate, fetched *files.File, layer driver.Layer) *summary {
	model := s.runtime.program().model
	matches := func(known *summary) bool {
		return known.Runtime == model && known.Candidate == c && known.Layer == layer
	}
	if fetched == nil {
		if known, ok := files.KnownSummary(view, c.Path, matches); ok {
			return known
		}
	}
	file := fileOf(view, c, fetched)
	if known, ok := memo.Find(&file.Version().Summaries, matches); ok {
		return known
	}
	made := s.summarize(s.read(view, file, c, layer))
	made.version = file.Version()
	if file.Err != nil {
		return made // all missing files share one version
	}
	return memo.Keep(&made.version.Summaries, matches, made)
}

// WrittenName returns the name field of a skill file as the author meant it, or "". It reads the file only if
// no runtime has a summary of it.
func WrittenName(view *files.View, path string, vocabulary *schema.Vocabulary) string {
	if known, ok := files.KnownSummary(view, path, func(known *summary) bool { return known.readable }); ok {
		return known.writtenName
	}
	type name string
	return string(files.Summary(view, path, files.Any, func(file *files.File) name {
		return name(strings.Clone(skill.Of(file, vocabulary).Front.Root.Get("name").Str()))
	}))
}

func (s *setup) summarize(r *driver.Reading) *summary {
	made := &summary{Summary: r.Summary, readable: r.File.Err == nil || r.Layer == unopenedLayer}
	made.Size, made.IDAt = len(r.File.Text), r.IDSpan()
	if r.Layer == unopenedLayer {
		made.ID, made.IDAt = "", r.Doc.Anchor()
	}
	if made.readable {
		isPart := r.Command || r.Subagent
		made.Parsed = !r.Misreading.Rejected
		made.writtenName = r.Doc.Front.Root.Get("name").Str()
		made.listedAt = r.Doc.ValueSpan(r.ListedKey)
		made.listedCutAt = cutSpan(r, driver.EntryText{CutKey: r.ListedKey})
		made.isReadme = r.Flat && !isPart && !r.Doc.Front.Found
		made.isPage = !isPart && isAboutSkills(r.Path, r.Doc)
		made.losesManualOnly = losesManualOnly(r)
	}
	if s.older != nil && made.readable && r.Status != driver.Skipped {
		if note, differs := s.older.model.Older.Differs(r); differs {
			made.older = &note
		}
	}
	made.detach()
	return made
}

// noDetails is shared by all summaries that have none. It never changes.
var noDetails = new(driver.Details)

// detach copies the strings, because a part of the file's text would keep all of it in memory. Equal ones share a copy.
func (m *summary) detach() {
	if at := strings.LastIndex(m.Path, m.Stem); at >= 0 {
		m.Stem = m.Path[at : at+len(m.Stem)]
	}
	copies := []string{m.Stem, "description"}
	for _, field := range []*string{&m.ID, &m.Name, &m.writtenName, &m.Description, &m.ListedKey, &m.ListedText} {
		if i := slices.Index(copies, *field); i >= 0 {
			*field = copies[i]
		} else {
			*field = strings.Clone(*field)
			copies = append(copies, *field)
		}
	}
	details := *m.Details
	if details.Reason.IsZero() && details.Paths == nil && details.Tools == "" && details.Own == nil {
		m.Details = noDetails
		return
	}
	details.Tools = strings.Clone(details.Tools)
	details.Paths = slices.Clone(details.Paths)
	for i, glob := range details.Paths {
		details.Paths[i] = strings.Clone(glob)
	}
	m.Details = &details
}

// isAboutSkills reports whether a file named skill.md is a document or a command, not a skill: it has no
// name field, and is in no folder of skills.
func isAboutSkills(path string, doc *skill.Document) bool {
	if !isMain(path) || filepath.Base(path) == skill.FileName || doc.Front.Root.Get("name") != nil {
		return false
	}
	return !strings.Contains(strings.ToLower(filepath.Base(files.Parent(files.Parent(path)))), "skill")
}

// losesManualOnly reports whether the author made the skill manual only, but the runtime loses that field.
func losesManualOnly(r *driver.Reading) bool {
	if !slices.Contains(r.Misreading.Lost, driver.ManualKey) {
		return false
	}
	on, _ := r.Doc.Front.Root.Get(driver.ManualKey).Switch()
	return on
}
