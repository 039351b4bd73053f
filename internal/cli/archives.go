package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"skillsp/analysis"
	"skillsp/internal/archive"
	"skillsp/internal/workspace"
)

// checkArchive returns the findings in an archive, as if it were a folder.
func (a *app) checkArchive(snapshot *workspace.Snapshot, path string) (skills int, _ []finding, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, nil, err
	}
	entries, err := archive.Read(file, info.Size())
	if err != nil {
		return 0, nil, fmt.Errorf("cannot read %s: %w", a.show(path), err)
	}
	unpacked := snapshot.Unpack(path, entries, nil)
	report := unpacked.Report()
	placed := a.placeUnpacked(unpacked, report.Findings, path)
	for i := range placed {
		placed[i].Fixable = false
	}
	return report.Skills, placed, nil
}

// placeUnpacked is place for findings in an archive, whose root stands for a path.
func (a *app) placeUnpacked(unpacked workspace.Unpacked, findings []analysis.Finding, root string) []finding {
	placed := a.place(unpacked.View, findings)
	for i, f := range findings {
		placed[i].Path = a.show(filepath.Join(root, filepath.FromSlash(unpacked.Entry(f.Path))))
	}
	return placed
}
