package engine

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// Judged is a skill file with the verdicts of the runtimes that judge it, but without its text.
type Judged struct {
	Path     string
	Dir      string // where its relative paths start
	Flat     bool   // a lone NAME.md, with no folder of its own
	Site     *Site
	View     *files.View // for its own files; it may be a scratch view of the site's
	Verdicts []*Verdict
	Pending  bool // its neighbours were not read, so shadowing, settings and the budget may yet change the verdicts

	byPlace    bool     // nobody has named its judges
	unanswered []string // the IDs for which NeighbourFolder was asked while it was Pending
}

// Skill is a judged skill file with its text.
type Skill struct {
	*Judged
	File    *files.File
	Doc     *skill.Document
	Derived memo.Cache // what its checks share, which is dropped with it
}

// In returns the skill as it is seen through a scratch view of the site's, so that its files are read at most once more.
func (s *Judged) In(view *files.View) *Judged {
	moved := *s
	moved.View, moved.Verdicts = view, make([]*Verdict, len(s.Verdicts))
	for i, v := range s.Verdicts {
		moved.Verdicts[i] = new(*v)
		moved.Verdicts[i].view = view
	}
	return &moved
}

// Open returns the skill with its text. Unless its view has the text, it reads and parses the file.
func (s *Judged) Open() *Skill {
	file := s.View.Read(s.Path)
	return &Skill{Judged: s, File: file, Doc: skill.Of(file, s.Site.world.vocabulary)}
}

// WrittenName returns the name field as the author meant it, or "".
func (s *Judged) WrittenName() string { return WrittenName(s.View, s.Path, s.Site.world.vocabulary) }

// NeighbourFolder returns the folder of the skill that some runtime loads under an ID. A Pending skill knows none.
func (s *Judged) NeighbourFolder(id string) (dir string, ok bool) {
	if s.Pending {
		if !slices.Contains(s.unanswered, id) {
			s.unanswered = append(s.unanswered, strings.Clone(id))
		}
		return "", false
	}
	return s.Site.skillFolder(id)
}

// Unanswered returns the IDs for which NeighbourFolder has found nothing only because the skill is Pending.
func (s *Judged) Unanswered() []string { return s.unanswered }

// Judges returns the names of the runtimes that judge the skill. It
// leaves out those that never look in the skill's folder.
func (s *Judged) Judges() []string { return s.JudgesThat(func(*Runtime) bool { return true }) }

// JudgesThat returns the Judges that pass a test, such as (*Runtime).FollowsTags.
func (s *Judged) JudgesThat(test func(*Runtime) bool) []string {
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
	view       *files.View // from which the text can be read again
	resolution *resolution // nil if the runtime never opens the file, and while it is pending
	pending    bool        // no other skill was read
	foreign    bool        // the file is where only other runtimes look
	nonSkill   bool        // the path is a dead link, an archive or a folder
}

// IsSubagent reports whether the file is a subagent, not a skill or a command.
func (v *Verdict) IsSubagent() bool { return v.draft.setup.runtime.twinOf != nil }

// IsForeign reports whether the file is where only other runtimes look.
func (v *Verdict) IsForeign() bool { return v.foreign }
