package cli

import (
	"errors"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
)

// since is the value of --since. It refuses an empty one, which an unset variable in CI would give.
type since string

func (s *since) String() string { return string(*s) }
func (*since) Type() string     { return "string" }

func (s *since) Set(revision string) error {
	if *s = since(revision); revision == "" {
		return errors.New("name a revision, such as origin/main")
	}
	return nil
}

// narrow returns a snapshot that knows only new findings, if a revision was named.
func (s since) narrow(snapshot *workspace.Snapshot, paths, archives []string) (*workspace.Snapshot, error) {
	switch {
	case s == "":
		return snapshot, nil
	case len(archives) > 0:
		return nil, errors.New("an archive has no history; check it without --since")
	default:
		return snapshot.Since(paths, string(s))
	}
}

// oldFindings is what --since left out.
type oldFindings struct {
	Revision string `json:"revision"`
	Count    int    `json:"old"`
}

func (s since) leftOut(report workspace.Report) *oldFindings {
	if s == "" {
		return nil
	}
	return &oldFindings{string(s), report.Old}
}

// printOld keeps the count out of a format that has no place for it.
func (a *app) printOld(old *oldFindings) {
	if old == nil || old.Count == 0 || a.format == "json" {
		return
	}
	note := "left out " + text.Count(old.Count, "finding") + " that " + text.Printable(old.Revision) + " has too."
	if a.format == "text" {
		a.printf("--since %s\n", note)
	} else {
		a.warn("--since %s", note)
	}
}
