package workspace

import (
	"skillsp/analysis/finding"
	"skillsp/internal/memo"
)

// manyUnread is the number of unread skills above which a file's local findings are shown first.
const manyUnread = 200

// alone returns a snapshot that reads no skill but the one that a file belongs to.
func (s *Snapshot) alone(path string) (*Snapshot, bool) {
	subject, ok := s.Subject(path)
	if !ok || s.checkedAs(path).subject != itsSkill {
		return nil, false
	}
	return &Snapshot{
		View: s.View, Kept: new(memo.Cache), options: s.options, world: s.world.WithOnlySkill(subject),
		indexes: new(indexes), keptDescriptions: new(descriptionIndexes),
	}, true
}

// LocalFindings returns the findings on a skill that the skill and its own folder
// decide. It reads no neighbour, and Findings returns all of them too.
func (s *Snapshot) LocalFindings(path string) []finding.Finding {
	if alone, ok := s.alone(path); ok {
		return alone.Findings(path)
	}
	return nil
}

// NeedsManyReads reports whether the findings on a skill have to wait for many others to be read.
func (s *Snapshot) NeedsManyReads(path string) bool {
	alone, ok := s.alone(path)
	if !ok {
		return false
	}
	owner, ok := alone.Owner(s.linkedSkill(path))
	return ok && owner.UnreadCount()+s.unreadInCollection(owner) > manyUnread
}
