package cli

import (
	"skillsp/analysis/history"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
)

// since is the value of --since. It rejects an empty value, which an unset variable in CI would give.
type since string

func (s *since) String() string { return string(*s) }
func (*since) Type() string     { return "string" }

func (s *since) Set(revision string) error {
	*s = since(revision)
	if revision == "" {
		return message.Errorf("name a revision, such as origin/main")
	}
	return nil
}

// narrow returns a snapshot that reports only new findings, if a revision was named.
func (s since) narrow(snapshot *workspace.Snapshot, paths, archives []string) (*workspace.Snapshot, error) {
	switch {
	case s == "":
		return snapshot, nil
	case len(archives) > 0:
		return nil, message.Errorf("an archive has no history; check it without --since")
	default:
		return history.Since(snapshot, paths, string(s))
	}
}
