package cli

import (
	"path/filepath"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/findings"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
)

func isArchive(view *files.View, path string) bool { return archive.Is(path) && view.IsFile(path) }

// unpack extracts an archive in memory.
func (a *app) unpack(snapshot *workspace.Snapshot, path string) (workspace.Unpacked, error) {
	file, err := snapshot.View.Open(path)
	if err != nil {
		return workspace.Unpacked{}, err
	}
	defer file.Close()
	entries, err := archive.Read(file, file.Size())
	if err != nil {
		return workspace.Unpacked{}, message.Errorf("cannot read %s: %w", a.out.PathOf(path), err)
	}
	return snapshot.Unpack(path, entries, nil), nil
}

// checkArchive returns the findings in an archive, as if it were a folder.
func (a *app) checkArchive(snapshot *workspace.Snapshot, path string) (findings.Report, error) {
	unpacked, err := a.unpack(snapshot, path)
	if err != nil {
		return findings.Report{}, err
	}
	checked := unpacked.Report()
	report := findings.Report{
		Checked:    checked.Checked,
		Excluded:   checked.Excluded,
		Findings:   a.locateUnpacked(unpacked, checked.Findings, path),
		Suppressed: a.locateUnpacked(unpacked, checked.Suppressed, path),
	}
	for i := range report.Findings {
		report.Findings[i].Fixable = false
	}
	return report, nil
}

// locateUnpacked is findings.Locate for an archive. It shows the archive's entries as if they were in the folder root.
func (a *app) locateUnpacked(unpacked workspace.Unpacked, found []finding.Finding, root string) []findings.Finding {
	located := findings.Locate(unpacked.View, a.out.Paths, found, a.format == "text")
	for i, f := range found {
		located[i].Path = a.out.Show(filepath.Join(root, filepath.FromSlash(unpacked.Entry(f.Path))))
	}
	return located
}
