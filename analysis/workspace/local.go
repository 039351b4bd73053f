package workspace

import "skillsp/analysis/finding"

// manyUnread is the number of unread skills above which a file's local findings are shown first.
const manyUnread = 200

// LocalFindings returns the findings on a skill that the skill and its own folder
// decide. It reads no neighbour, and Findings returns all of them too.
func (s *Snapshot) LocalFindings(path string) []finding.Finding {
	if s.checkedAs(path).subject != itsSkill {
		return nil
	}
	shown, _ := splitSuppressed(s.allFindings([]string{path}, nil, onlyLocal))
	return finding.Capped(shown)
}

// NeedsManyReads reports whether the findings on a skill have to wait for many others to be read.
func (s *Snapshot) NeedsManyReads(path string) bool {
	owner, ok := s.Subject(path)
	if !ok || s.checkedAs(path).subject != itsSkill {
		return false
	}
	alone := s.Site(owner).Alone(s.View, owner, s.namedFor(owner))
	return alone.UnreadCount()+s.unreadInCollection(alone.Judged) > manyUnread
}
