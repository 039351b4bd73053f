package ide

import (
	"iter"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
)

// A finder answers for what stands at an offset, or reports false to leave that to the next.
type finder[T any] func(snapshot *workspace.Snapshot, path string, offset int) (T, bool)

// features is what the editor offers in a kind of file. Any may be nil.
type features struct {
	hover      []finder[Tip]
	definition []finder[paths.Target] // one without a path leads nowhere
	references []finder[usage]

	// Of a file's kinds, the first that has one of these provides it.
	complete     func(snapshot *workspace.Snapshot, path string, offset int) []Proposal
	mentions     func(snapshot *workspace.Snapshot, path string, wanted func(id string, span text.Span) bool) []mention
	outline      func(snapshot *workspace.Snapshot, path string) []Symbol
	refactorings func(snapshot *workspace.Snapshot, path string, line text.Span) []Refactoring
}

func featuresOf(kind workspace.Kind) features {
	switch kind {
	case workspace.SkillFile:
		return features{
			hover:      []finder[Tip]{mentionTip, pageTip, parameterTip},
			definition: []finder[paths.Target]{referredFile, mentionedSkill, declaredParameter},
			references: []finder[usage]{targetUsage, skillUsage, parameterUsage},
			complete:   completePage, mentions: pageMentions, outline: pageOutline, refactorings: skillRefactorings,
		}
	case workspace.BundledMarkdown:
		return features{
			hover:      []finder[Tip]{mentionTip, pageTip},
			definition: []finder[paths.Target]{referredFile, mentionedSkill},
			references: []finder[usage]{targetUsage, skillUsage},
			complete:   completePage, mentions: pageMentions, outline: pageOutline,
		}
	case workspace.PromptFile:
		return features{
			hover:      []finder[Tip]{mentionTip},
			definition: []finder[paths.Target]{mentionedSkill},
			references: []finder[usage]{skillUsage},
			mentions:   promptMentions,
		}
	case workspace.ManifestFile, workspace.MarketplaceFile, workspace.HooksFile, workspace.SubagentFile, workspace.CommandFile:
		return features{
			hover:      []finder[Tip]{mentionTip, partTip},
			definition: []finder[paths.Target]{namedPart, mentionedSkill},
			references: []finder[usage]{skillUsage, pathUsage},
			complete:   completePart, mentions: promptMentions,
		}
	case workspace.SettingsFile:
		return features{
			hover:      []finder[Tip]{mentionTip},
			definition: []finder[paths.Target]{mentionedSkill},
			references: []finder[usage]{skillUsage},
			complete:   completeSettings, mentions: settingsMentions,
		}
	case workspace.ParameterFile:
		return features{
			hover:      []finder[Tip]{parameterTip},
			definition: []finder[paths.Target]{declaredParameter},
			references: []finder[usage]{parameterUsage},
			complete:   completeParameters, outline: parameterOutline, refactorings: parameterRefactorings,
		}
	case workspace.ReadmeFile:
		return features{
			hover:      []finder[Tip]{mentionTip},
			definition: []finder[paths.Target]{mentionedSkill},
			references: []finder[usage]{skillUsage},
			mentions:   readmeMentions,
		}
	case workspace.BundledFile:
		return features{references: []finder[usage]{fileUsage}}
	default:
		return features{}
	}
}

// featuresIn returns those of each kind that a file is of.
func featuresIn(snapshot *workspace.Snapshot, path string) iter.Seq[features] {
	return func(yield func(features) bool) {
		for kind := range snapshot.Kinds(path) {
			if !yield(featuresOf(kind)) {
				return
			}
		}
	}
}

// find returns the first answer that the chosen finders of a file's kinds give.
func find[T any](snapshot *workspace.Snapshot, path string, offset int, chosen func(features) []finder[T]) (none T, _ bool) {
	for f := range featuresIn(snapshot, path) {
		for _, try := range chosen(f) {
			if answer, ok := try(snapshot, path, offset); ok {
				return answer, true
			}
		}
	}
	return none, false
}
