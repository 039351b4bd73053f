package engine

import (
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// Skill is a skill file with the verdicts of the runtimes that judge it.
type Skill struct {
	Path     string
	Dir      string      // where its relative paths start
	Flat     bool        // a lone NAME.md, with no folder of its own
	View     *files.View // for its own files, which may be dropped with it
	File     *files.File
	Doc      *skill.Document
	Site     *Site
	Verdicts []*Verdict
	Pending  bool       // its neighbours were not read, so shadowing and the budget may yet change the verdicts
	Derived  memo.Cache // what its checks share, which is dropped with it

	byPlace bool // nobody has named its judges
}

// Judges returns the names of the runtimes that judge the skill. It
// leaves out those that never look in the skill's folder.
func (s *Skill) Judges() []string { return s.JudgesThat(func(*Runtime) bool { return true }) }

// JudgesThat returns the Judges that pass a test, such as (*Runtime).FollowsTags.
func (s *Skill) JudgesThat(test func(*Runtime) bool) []string {
	var names []string
	for _, v := range s.Verdicts {
		if test(v.Runtime) && !v.foreign {
			names = append(names, v.Runtime.Name)
		}
	}
	return names
}

// Verdict is what one runtime does with one file. It does not change once it is made.
type Verdict struct {
	Runtime     *Runtime
	Path        string // "" for a built-in skill
	ID          string
	Source      message.Message // the folder or catalog in which it was found, for a reader
	Status      driver.Status
	Reason      message.Message
	ShadowedBy  *Verdict
	SameAs      *Verdict // the path by which the runtime loads this very file, if links give it several
	Approval    bool     // a call by the model needs consent
	Description string   // as the runtime reads it

	draft      *draft
	resolution *resolution // nil if the runtime never opens the file
	foreign    bool        // the file is where only other runtimes look
}
