package xref

import "skillsp/analysis/workspace"

// Content is something that a file can contain. Each feature, such as hover or
// completion, has a function for each content that it supports.
type Content uint

// The contents. They are bits, so several can be combined.
const (
	SkillMentions  Content = 1 << iota // the IDs of skills
	PageText                           // the Markdown of a Page: headings, links and paths
	SkillFields                        // the frontmatter of a skill
	PartFields                         // the fields and paths of a manifest, marketplace, hooks file, subagent or command
	SkillSettings                      // a runtime's settings about skills
	ParameterNames                     // the names of a skill's parameters
	BundledData                        // anything that a skill bundles, and so may refer to
	ScriptCalls                        // command lines that run scripts
)

// mentionReader returns the mentions in a file.
type mentionReader func(snapshot *workspace.Snapshot, path string, wanted mentionFilter) []Mention

// contentsOf is the table of features by kind of file. It says what each kind
// contains and, if that includes SkillMentions, how they are read.
func contentsOf(kind workspace.Kind) (Content, mentionReader) {
	switch kind {
	case workspace.SkillFile:
		return SkillMentions | PageText | SkillFields | ParameterNames | ScriptCalls, pageMentions
	case workspace.BundledMarkdown:
		return SkillMentions | PageText | ScriptCalls, pageMentions
	case workspace.PromptFile:
		return SkillMentions, promptMentions
	case workspace.ManifestFile, workspace.MarketplaceFile, workspace.HooksFile, workspace.SubagentFile, workspace.CommandFile:
		return SkillMentions | PartFields | ScriptCalls, promptMentions
	case workspace.SettingsFile:
		return SkillMentions | SkillSettings | ScriptCalls, settingsMentions
	case workspace.ReadmeFile:
		return SkillMentions, readmeMentions
	case workspace.RequestsFile:
		return SkillMentions, evalsMentions
	case workspace.ParameterFile:
		return ParameterNames, nil
	case workspace.BundledFile:
		return BundledData, nil
	default:
		return 0, nil
	}
}

// mentionReaderOf returns the reader of the first of a file's kinds that has one, or nil.
func mentionReaderOf(snapshot *workspace.Snapshot, path string) mentionReader {
	for kind := range snapshot.Kinds(path) {
		if _, read := contentsOf(kind); read != nil {
			return read
		}
	}
	return nil
}

// FirstContent returns the first of the wanted contents that a file has, or 0.
// If the file is of several kinds, the first kind that has any of them decides.
func FirstContent(snapshot *workspace.Snapshot, path string, wanted ...Content) Content {
	for kind := range snapshot.Kinds(path) {
		contents, _ := contentsOf(kind)
		for _, content := range wanted {
			if contents&content != 0 {
				return content
			}
		}
	}
	return 0
}

// Finder answers a question about an offset, in the files that have some content.
type Finder[T any] struct {
	In Content
	// Find reports false to leave the answer to the next finder.
	Find func(snapshot *workspace.Snapshot, path string, offset int) (T, bool)
}

// Find returns the first answer. For each kind of the file in turn, it asks the finders that apply to that kind.
func Find[T any](snapshot *workspace.Snapshot, path string, offset int, finders []Finder[T]) (none T, _ bool) {
	for kind := range snapshot.Kinds(path) {
		contents, _ := contentsOf(kind)
		for _, finder := range finders {
			if contents&finder.In == 0 {
				continue
			}
			if answer, ok := finder.Find(snapshot, path, offset); ok {
				return answer, true
			}
		}
	}
	return none, false
}
