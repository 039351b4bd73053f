package workspace

import "skillsp/internal/base/git"

// GitUser says where git's configuration lies on the host. That holds with
// NoHome too, which is about skills and must not let an ignored secret out.
func (s *Snapshot) GitUser() git.User {
	host := s.options.Host
	return git.User{Home: host.Home, Root: host.Root, Env: host.Env}
}
