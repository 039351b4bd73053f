package workspace

import (
	"skillsp/internal/git"
	"skillsp/internal/incremental"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// indexes is what snapshots share while their worlds share what the runtimes have read.
type indexes struct {
	configs       memo.Table[string, *config.Config] // by folder
	recentConfigs memo.Recent[*config.Config]
	walks         memo.Table[string, []string]          // the subjects, by the folder that was walked
	skillFiles    memo.Table[string, []string]          // likewise
	plugins       memo.Table[string, []resolve.Plugin]  // likewise
	skillLists    memo.Table[string, skillList]         // likewise
	looseFiles    memo.Table[string, looseFiles]        // likewise
	distincts     memo.Table[string, *distinctSubjects] // by scope
	ignored       memo.Table[string, bool]              // by the path of a file with a key
	repositories  memo.Table[string, *git.Repository]   // by the top of the working tree

	// These depend on texts, so each is updated for the view that asks.
	schemas     memo.Table[*config.Policy, *incremental.Latest[compiledSchema]]
	locals      memo.Table[string, *incremental.Latest[*localResult]] // by skill
	names       memo.Table[folderIn, *nameIndex]
	uninstalled memo.Table[string, *uninstalledIndex] // by scope
}

// SameAs reports whether two snapshots are sure to give the same answers, as
// those before and after a file is opened or saved do.
func (s *Snapshot) SameAs(other *Snapshot) bool {
	changed, ok := s.View.Changed(other.View)
	return ok && len(changed) == 0 && s.indexes == other.indexes
}
