package cli

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/findings"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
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
		f := &report.Findings[i]
		f.Fixable, f.Guessable, f.Fixes = false, false, nil
	}
	return report, nil
}

// locateUnpacked is findings.Locate for an archive. It shows the archive's entries as if they were in the folder root.
func (a *app) locateUnpacked(unpacked workspace.Unpacked, found []finding.Finding, root string) []findings.Finding {
	located := findings.Locate(unpacked.View, a.out.Paths, found, a.detail())
	for i, f := range found {
		located[i].Path = a.out.Show(filepath.Join(root, filepath.FromSlash(unpacked.Entry(f.Path))))
	}
	return located
}

// surveyWithArchives is survey for paths that may be archives. Each archive is judged alone, and its
// entries are shown as if it were a folder.
func (a *app) surveyWithArchives(snapshot *workspace.Snapshot, paths, args []string) ([]resolve.Survey, error) {
	packed := func(path string) bool { return isArchive(snapshot.View, path) }
	if !slices.ContainsFunc(paths, packed) {
		return a.survey(snapshot, paths, args), nil
	}
	var surveys []resolve.Survey
	if plain := slices.DeleteFunc(slices.Clone(paths), packed); len(plain) > 0 {
		surveys = snapshot.Survey(plain)
	}
	for _, path := range paths {
		if !packed(path) {
			continue
		}
		unpacked, err := a.unpack(snapshot, path)
		if err != nil {
			return nil, err
		}
		surveys = append(surveys, unpacked.SurveysAt(path)...)
	}
	if len(surveys) == 0 {
		a.out.Warn(message.New("no skill in %s", namedPaths(args)))
	}
	return joinedByRuntime(surveys), nil
}

// joinedByRuntime returns the verdicts of each runtime as one survey, without a listing.
func joinedByRuntime(surveys []resolve.Survey) (joined []resolve.Survey) {
	for _, r := range resolve.Runtimes() {
		all := resolve.Survey{Runtime: r}
		for _, survey := range surveys {
			if survey.Runtime == r {
				all.Verdicts = append(all.Verdicts, survey.Verdicts...)
			}
		}
		if len(all.Verdicts) > 0 {
			joined = append(joined, all)
		}
	}
	return joined
}
