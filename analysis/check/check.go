// Package check is skillsp for Go programs: a folder in, findings and verdicts
// out, in plain types. It decides nothing itself: the command line and the
// editor get their findings from the same call underneath.
package check

import (
	"path/filepath"
	"runtime"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// Options say which runtimes judge the skills, and describe the machine. With the zero value, the result depends
// on no home folder and no environment.
type Options struct {
	Runtimes []string          // as with --runtime; nil leaves it to .skillsp.yaml and each file's place
	Home     string            // the home folder; "" leaves it and the system's folders out
	Env      map[string]string // the environment in which the runtimes start
}

// Result is what is wrong in a folder, and what the runtimes do with its skills.
// Its paths are slashed, and relative to the folder if they are in it.
type Result struct {
	Findings []Finding // by path and position
	Verdicts []Verdict // by path
}

// Finding is one diagnostic. Lines and columns count from 1, columns in code
// points, and the end is exclusive.
type Finding struct {
	Path               string
	Line, Column       int
	EndLine, EndColumn int
	Severity           string // "error", "warning", "info" or "hint"
	Rule               string
	Message            string
	Runtimes           []string // those that it affects
	Fixable            bool     // check --fix fixes it
	Fixes              []Fix    // the most likely one first
}

// Fix is a change that resolves a finding. First its files are created, then edited, and then moved.
type Fix struct {
	Title   string
	Safe    bool // it is the one right answer, and is verified
	Masked  bool // a key in its text is masked, so it must not be applied as it is
	Creates []Create
	Edits   []Edit
	Moves   []Move
}

// Create adds a file.
type Create struct{ Path, Text string }

// Edit replaces a range of a file, which counts as that of a Finding, in the text before any edit.
type Edit struct {
	Path               string
	Line, Column       int
	EndLine, EndColumn int
	Text               string
}

// Move renames a file or a folder.
type Move struct{ From, To string }

// Verdict is what one of the runtimes that judge a skill file does with it.
type Verdict struct {
	Path       string
	Runtime    string
	ID         string
	Status     string // "listed", "hidden", "shadowed" or "skipped"
	Reason     string
	ShadowedBy string // the path of the file that wins, or ""
	Approval   bool   // the user has to allow the model's call
}

// Folder checks the contents of a folder, as "skillsp check" does when it is run there. It writes nothing, runs
// nothing and uses no network. A broken skill gives a finding. The error is for a folder that cannot be read, or
// an unknown runtime.
func Folder(dir string, options Options) (Result, error) {
	snapshot, root, err := open(dir, options)
	if err != nil {
		return Result{}, err
	}
	result := Result{Findings: place(snapshot.View, root, snapshot.Check([]string{root}).Findings)}
	for _, s := range snapshot.Workspace().JudgedSkills() {
		for _, v := range s.Verdicts {
			verdict := Verdict{
				Path: files.Show(root, s.Path), Runtime: v.Runtime.Name, ID: v.ID,
				Status: string(v.Status), Reason: v.Reason.String(), Approval: v.Approval,
			}
			if v.ShadowedBy != nil && v.ShadowedBy.Path != "" {
				verdict.ShadowedBy = files.Show(root, v.ShadowedBy.Path)
			}
			result.Verdicts = append(result.Verdicts, verdict)
		}
	}
	return result, nil
}

func open(dir string, options Options) (_ *workspace.Snapshot, root string, err error) {
	if _, err := resolve.Named(options.Runtimes); err != nil {
		return nil, "", err
	}
	root, err = filepath.Abs(dir)
	if err != nil {
		return nil, "", err
	}
	host := resolve.Host{NoHome: options.Home == "", Root: "/", OS: runtime.GOOS, Env: options.Env}
	if !host.NoHome {
		host.Home, err = filepath.Abs(options.Home)
		if err != nil {
			return nil, "", err
		}
	}
	root = host.ActualCase(files.NewView(), root)
	snapshot := workspace.New(workspace.Options{Host: host, Runtimes: options.Runtimes, Launch: root, Roots: []string{root}})
	if err := snapshot.View.Readable(root); err != nil {
		return nil, "", message.Errorf("cannot read %s: %w", dir, err)
	}
	if !snapshot.View.IsFolder(root) {
		return nil, "", message.Errorf("%s is not a folder", dir)
	}
	return snapshot, root, nil
}

// place locates findings that are sorted by file.
func place(view *files.View, root string, findings []finding.Finding) (placed []Finding) {
	var mapper *text.Mapper
	placer := analysis.Placer{View: view}
	for i, f := range findings {
		if i == 0 || f.Path != findings[i-1].Path {
			mapper = text.NewMapper(view.Read(f.Path).Text, text.CodePoints)
		}
		start, end := mapper.Position(f.Span.Start), mapper.Position(f.Span.End)
		_, fixable := f.SafeFix()
		placed = append(placed, Finding{
			Path: files.Show(root, f.Path), Line: start.Line + 1, Column: start.Column + 1, EndLine: end.Line + 1, EndColumn: end.Column + 1,
			Severity: f.Severity.String(), Rule: f.Rule.Name, Message: text.Mask(f.Message.String()), Runtimes: f.Runtimes, Fixable: fixable,
			Fixes: plainFixes(root, placer.Place(f.Fixes...)),
		})
	}
	return placed
}

func plainFixes(root string, placed []analysis.PlacedFix) (fixes []Fix) {
	for _, p := range placed {
		fix := Fix{Title: text.Mask(p.Title.String()), Safe: p.Safe, Masked: p.Masked}
		for _, create := range p.Creates {
			fix.Creates = append(fix.Creates, Create{files.Show(root, create.Path), create.Text})
		}
		for _, e := range p.Edits {
			fix.Edits = append(fix.Edits, Edit{files.Show(root, e.Path), e.Start.Line + 1, e.Start.Column + 1, e.End.Line + 1, e.End.Column + 1, e.Text})
		}
		for _, move := range p.Moves {
			fix.Moves = append(fix.Moves, Move{files.Show(root, move.From), files.Show(root, move.To)})
		}
		fixes = append(fixes, fix)
	}
	return fixes
}
