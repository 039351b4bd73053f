package cli

import (
	"fmt"
	"path/filepath"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/internal/archive"
	"skillsp/internal/files"
)

func isArchive(view *files.View, path string) bool { return archive.Is(path) && view.IsFile(path) }

// unpack lays an archive out in memory.
func (a *app) unpack(snapshot *workspace.Snapshot, path string) (workspace.Unpacked, error) {
	file, err := snapshot.View.Open(path)
	if err != nil {
		return workspace.Unpacked{}, err
	}
	defer file.Close()
	entries, err := archive.Read(file, file.Size())
	if err != nil {
		return workspace.Unpacked{}, fmt.Errorf("cannot read %s: %w", a.show(path), err)
	}
	return snapshot.Unpack(path, entries, nil), nil
}

// checkArchive returns the findings in an archive, as if it were a folder.
func (a *app) checkArchive(snapshot *workspace.Snapshot, path string) (checked, error) {
	unpacked, err := a.unpack(snapshot, path)
	if err != nil {
		return checked{}, err
	}
	report := unpacked.Report()
	placed := a.placeUnpacked(unpacked, report.Findings, path)
	for i := range placed {
		placed[i].Fixable = false
	}
	return checked{report.Checked, report.Excluded, placed, a.placeUnpacked(unpacked, report.Suppressed, path), nil}, nil
}

// placeUnpacked is place for findings in an archive, whose root stands for a path.
func (a *app) placeUnpacked(unpacked workspace.Unpacked, findings []finding.Finding, root string) []placedFinding {
	placed := a.place(unpacked.View, findings)
	for i, f := range findings {
		placed[i].Path = a.show(filepath.Join(root, filepath.FromSlash(unpacked.Entry(f.Path))))
	}
	return placed
}
