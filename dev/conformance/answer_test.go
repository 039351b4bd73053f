package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skillsp/cli"
	"skillsp/resolve"
)

// answer is what a program, or skillsp, loads from one project, without the built-in skills.
type answer struct {
	Project string  `json:"project"`
	Hash    string  `json:"hash"`
	Version string  `json:"version"`
	Frame   string  `json:"frame"`            // the listing without its entries
	Skills  []skill `json:"skills,omitempty"` // first the listed ones, in their order
}

// skill is a skill that has its ID, and has not lost it to another.
type skill struct {
	ID          string `json:"id"`
	Path        string `json:"path,omitempty"` // "" if only the listing shows it
	Description string `json:"description,omitempty"`
	Entry       string `json:"entry,omitempty"` // "" if it is not listed
}

// newAnswer joins a report with the entries of a listing, and takes the machine's paths out.
func newAnswer(root string, reported, entries []skill, listing string) answer {
	portable := func(s string) string { return strings.ReplaceAll(s, root, rootMark) }
	slices.SortFunc(reported, func(a, b skill) int { return strings.Compare(a.ID+"\x00"+a.Path, b.ID+"\x00"+b.Path) })
	for i, e := range entries {
		if at := slices.IndexFunc(reported, func(s skill) bool { return s.ID == e.ID && (e.Path == "" || e.Path == s.Path) }); at >= 0 {
			entries[i].Path, entries[i].Description = reported[at].Path, reported[at].Description
			reported = slices.Delete(reported, at, at+1)
		}
		before, after, _ := strings.Cut(listing, e.Entry)
		listing = before + strings.TrimPrefix(after, "\n")
	}
	a := answer{Frame: portable(listing)}
	for _, s := range append(entries, reported...) {
		// Programs differ in which links they resolve; the file is what counts.
		if resolved, err := filepath.EvalSymlinks(s.Path); err == nil && s.Path != "" {
			s.Path = resolved
		}
		a.Skills = append(a.Skills, skill{s.ID, strings.TrimPrefix(s.Path, root+"/"), portable(s.Description), portable(s.Entry)})
	}
	return a
}

func (p *project) host(root string) resolve.Host {
	env := p.environment(root)
	return resolve.Host{Home: env["HOME"], Root: root, OS: "linux", Env: env}
}

// ask runs a command of skillsp in the launch folder, as a user would.
func (p *project) ask(t *testing.T, root, runtime, command string, into any) {
	var stdout, stderr bytes.Buffer
	process := cli.Process{Dir: filepath.Join(root, p.launch), Host: p.host(root), Stdout: &stdout, Stderr: &stderr}
	if status := cli.Run([]string{command, "--runtime", runtime, "--format", "json"}, process); status != 0 && (command != "check" || status != 1) {
		t.Fatalf("skillsp %s: %s", command, &stderr)
	}
	check(t, json.Unmarshal(stdout.Bytes(), into))
}

func predict(t *testing.T, prog program, p *project, root string) answer {
	dir := filepath.Join(root, p.launch)
	absolute := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	var out struct {
		Skills   []struct{ ID, Path, Status, SameAs, Description string }
		Listings []struct {
			Text    string
			Entries []struct{ ID, Path, Text string }
		}
	}
	p.ask(t, root, prog.runtime, "list", &out)
	p.ask(t, root, prog.runtime, "summary", &out)
	var reported, entries []skill
	for _, s := range out.Skills {
		if s.SameAs == "" && (s.Status == "listed" || s.Status == "hidden") {
			reported = append(reported, skill{ID: s.ID, Path: absolute(s.Path), Description: s.Description})
		}
	}
	listing := ""
	for _, l := range out.Listings {
		listing = l.Text
		for _, e := range l.Entries {
			entries = append(entries, skill{ID: e.ID, Path: absolute(e.Path), Entry: e.Text})
		}
	}
	a := newAnswer(root, reported, entries, listing)
	a.Skills = slices.DeleteFunc(a.Skills, func(s skill) bool { return s.Path == "" })
	return a
}

func recordingPath(prog program) string { return filepath.Join("testdata", prog.runtime+".jsonl") }

// A recording has a line for each project, followed by a line for each of its skills.
func writeRecording(t *testing.T, prog program, answers []answer) {
	var out strings.Builder
	for _, a := range answers {
		out.WriteString(toJSON(answer{a.Project, a.Hash, a.Version, a.Frame, nil}) + "\n")
		for _, s := range a.Skills {
			out.WriteString(toJSON([]string{s.ID, s.Path, s.Description, s.Entry}) + "\n")
		}
	}
	check(t, os.WriteFile(recordingPath(prog), []byte(out.String()), 0o600))
}

func readRecording(t *testing.T, prog program) map[string]answer {
	data, err := os.ReadFile(recordingPath(prog))
	if *record || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	check(t, err)
	answers := map[string]answer{}
	var a answer
	for line := range bytes.Lines(data) {
		if line[0] == '{' {
			a = answer{}
			check(t, json.Unmarshal(line, &a))
		} else {
			var s [4]string
			check(t, json.Unmarshal(line, &s))
			a.Skills = append(a.Skills, skill{s[0], s[1], s[2], s[3]})
		}
		answers[a.Project] = a
	}
	return answers
}
