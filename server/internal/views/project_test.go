package views_test

import (
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
)

// project is an archive on the disk.
type project struct{ fixture.Project }

func lay(t *testing.T, archive *txtar.Archive) project {
	return project{fixture.NewProject(t, archive)}
}

// eachCase runs on the files of every case of the command line and the server.
func eachCase(t *testing.T, run func(t *testing.T, archive *txtar.Archive)) {
	each := func(t *testing.T, _ string, archive *txtar.Archive) { run(t, archive) }
	fixture.EachCase(t, "../../..", each)
	fixture.Each(t, "../../../testdata/lsp/*.txtar", each)
}

func (p project) snapshot() *workspace.Snapshot {
	return workspace.New(workspace.Options{Host: p.Host, Launch: p.Dir, Roots: []string{p.Dir}})
}
