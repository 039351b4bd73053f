package conformance

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"skillsp/internal/files"
	"skillsp/resolve/installer"
)

// This file compares resolve/installer with the real installers. It runs commands on
// generated repositories, and looks which skill has arrived in which folder.

// installerProgram is all that the harness knows of one installer.
type installerProgram struct {
	name, version string // the name is that of its recording
	model         *installer.Installer

	// install returns the folder that a command finds in sandbox.Modules, and the version.
	install func(t *testing.T, version string) (dir, installed string)
	// start prepares a sandbox. The function that it returns runs a command in an empty folder, and returns the folder of skills.
	start func(s *sandbox) func(c installCommand, workspace string) string

	anyWinner bool // it is not defined which of the skills with one name stays

	fewer    int                                          // divides the number of repositories
	commands func(d dice, r *repository) []installCommand // for a random layout
	// habitCommands install the habit files. If it is nil, one command does.
	habitCommands func(r *repository) []installCommand
	// picks returns the skills that a command installs, given what the model finds.
	picks func(c installCommand, find func(installer.Request) []installer.Skill) []installer.Skill
}

// installCommand is one run of an installer.
type installCommand struct {
	Folder string `json:"folder,omitempty"` // from the repository's root
	Name   string `json:"name,omitempty"`   // "" for all skills

	Local      bool `json:"local,omitempty"`
	FullDepth  bool `json:"fullDepth,omitempty"`
	HiddenDirs bool `json:"hiddenDirs,omitempty"`
	Short      bool `json:"short,omitempty"` // written in another way that means the same
}

// arrival maps each installed folder to the folder in the repository that it came from.
type arrival map[string]string

// installerAnswer is a line of a recording.
type installerAnswer struct {
	Repository string    `json:"repository"`
	Hash       string    `json:"hash"`
	Version    string    `json:"version"`
	Arrivals   []arrival `json:"arrivals"` // one for each command
}

type installerJob struct {
	Sandbox  sandbox
	Commands []installCommand
}

// repositoriesPerLayout is large because an installer starts faster than a runtime.
const repositoriesPerLayout = 2

func (prog installerProgram) repositories() []*repository {
	all := []*repository{habitRepository(dice{rand.New(rand.NewPCG(*seed, 0))}, *habits)}
	all[0].commands = []installCommand{{Folder: "skills"}}
	if prog.habitCommands != nil {
		all[0].commands = prog.habitCommands(all[0])
	}
	for i := range uint64(*layouts * repositoriesPerLayout / cmp.Or(prog.fewer, 1)) {
		d := dice{rand.New(rand.NewPCG(*seed, i+1))}
		r := randomRepository(d, fmt.Sprintf("layout-%d", i+1))
		r.commands = prog.commands(d, r)
		all = append(all, r)
	}
	return all
}

// conformInstaller compares the model with an installer, or with its recorded answers.
func conformInstaller(t *testing.T, prog installerProgram) {
	if job := os.Getenv(jobVariable); job != "" {
		prog.observeInside(t, job)
		return
	}
	var (
		recording    = recordingPath(program{runtime: prog.name})
		recorded     = readInstallerAnswers(t, recording)
		repositories = prog.repositories()
		answers      = make([]string, len(repositories))
		modules      string
		installed    = prog.version
		mu           sync.Mutex
		total        installerFigures
	)
	if runsLive(t) {
		modules, installed = prog.install(t, cmp.Or(*version, prog.version))
		t.Run("files", func(t *testing.T) { prog.checkFiles(t, modules) })
	}
	t.Cleanup(func() {
		t.Logf("%s %s, seed %d: %d of %d installed skills and %d of %d commands agree",
			prog.model.Title, installed, *seed, total.sameSkills, total.skills, total.sameCommands, total.commands)
		if *record && !slices.Contains(answers, "") {
			check(t, os.WriteFile(recording, []byte(strings.Join(answers, "")), 0o600))
		}
	})
	for i, r := range repositories {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			root := r.create(t, program{runtime: prog.name})
			theirs := installerAnswer{r.name, fmt.Sprintf("%.8x", sha256.Sum256([]byte(r.hash()+toJSON(r.commands)))), installed, nil}
			switch old := recorded[r.name]; {
			case modules != "":
				isolate(t, installerJob{r.sandbox(modules, root), r.commands}, &theirs.Arrivals)
			case old.Hash == theirs.Hash && old.Version == theirs.Version:
				theirs = old
			default:
				t.Fatalf("the recording is of another repository or version; run go test ./dev/conformance -run %s -record", topTest(t))
			}
			mu.Lock()
			defer mu.Unlock()
			answers[i] = toJSON(theirs) + "\n"
			view := files.NewView()
			for j, c := range r.commands {
				total.compare(t, r, c, theirs.Arrivals[j], prog.predict(view, filepath.Join(root, r.repo), c, theirs.Arrivals[j]))
			}
		})
	}
}

func readInstallerAnswers(t *testing.T, recording string) map[string]installerAnswer {
	data, _ := os.ReadFile(recording) // a missing answer is reported where it is needed
	answers := map[string]installerAnswer{}
	for line := range strings.Lines(string(data)) {
		var a installerAnswer
		check(t, json.Unmarshal([]byte(line), &a))
		answers[a.Repository] = a
	}
	return answers
}

// workspaceOf returns the folder in which a command of a job is run.
func workspaceOf(root string, command int) string {
	return filepath.Join(root, fmt.Sprintf("workspace-%d", command))
}

// installedLink is a link in a workspace to the folder into which the program has installed.
const installedLink = "installed"

func (prog installerProgram) observeInside(t *testing.T, file string) {
	job := installerJob{Sandbox: sandbox{t: t}}
	readJSON(t, file, &job)
	run := prog.start(&job.Sandbox)
	var arrivals []arrival
	for i, c := range job.Commands {
		workspace := workspaceOf(job.Sandbox.Root, i)
		check(t, os.Mkdir(workspace, 0o750))
		dir := run(c, workspace)
		check(t, os.Symlink(dir, filepath.Join(workspace, installedLink)))
		entries, _ := os.ReadDir(dir) // there is none if nothing was installed
		arrived := arrival{}
		for _, entry := range entries {
			// A failed install may leave other files behind, and a link may arrive as its target's path.
			text, err := os.ReadFile(filepath.Join(dir, entry.Name(), "SKILL.md"))
			if err == nil && !strings.HasSuffix(strings.TrimSpace(string(text)), linkedText) {
				origin, _ := os.ReadFile(filepath.Join(dir, entry.Name(), originFile))
				arrived[entry.Name()] = cmp.Or(string(origin), "an unknown folder")
			}
		}
		arrivals = append(arrivals, arrived)
	}
	writeJSON(t, file, arrivals)
}

// attempt runs a command in a folder. It may fail: an installer does so when it finds nothing.
func (s *sandbox) attempt(dir, name string, args ...string) {
	cmd := s.command(name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil && (cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != 1) {
		s.t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	check(s.t, os.WriteFile(filepath.Join(dir, "output.txt"), fmt.Appendf(nil, "%s\n%s", cmd, out), 0o600)) // for -keep
}

// predict returns what the model expects. The program's answer only chooses among skills with one name, of which any may stay.
func (prog installerProgram) predict(view *files.View, root string, c installCommand, theirs arrival) arrival {
	find := func(r installer.Request) []installer.Skill {
		r.Root, r.Dir = root, filepath.Join(root, r.Dir)
		if c.Local {
			r.Root = r.Dir
		}
		r.Local, r.FullDepth, r.HiddenDirs = c.Local, c.FullDepth, c.HiddenDirs
		return prog.model.Find(view, r)
	}
	arrived := arrival{}
	for _, s := range prog.picks(c, find) {
		origin := view.Read(files.Child(files.Parent(s.File), originFile)).Text
		if s.Dropped.IsZero() && (!prog.anyWinner || arrived[s.Folder] == "" || theirs[s.Folder] == origin) {
			arrived[s.Folder] = origin
		}
	}
	return arrived
}

type installerFigures struct{ skills, sameSkills, commands, sameCommands int }

func (f *installerFigures) compare(t *testing.T, r *repository, c installCommand, theirs, ours arrival) {
	both := maps.Clone(ours)
	maps.Copy(both, theirs)
	for _, folder := range slices.Sorted(maps.Keys(both)) {
		f.skills++
		if theirs[folder] == ours[folder] {
			f.sameSkills++
			continue
		}
		t.Errorf("%s: the program fills %q from %q, and the model from %q\n%q",
			toJSON(c), folder, theirs[folder], ours[folder], r.files[path.Join(r.repo, both[folder], "SKILL.md")])
	}
	f.commands++
	if maps.Equal(theirs, ours) {
		f.sameCommands++
	}
}

// checkFiles checks what the model says about the files of a skill that is installed from a repository.
func (prog installerProgram) checkFiles(t *testing.T, modules string) {
	t.Parallel()
	r := newRepository("files")
	dir := path.Join(r.repo, "tool")
	r.addSkill("tool", skillText("tool", ""))
	names := []string{"README.md", ".env", "metadata.json", "data/metadata.json", "evals/evals.json", "package.json"}
	for _, name := range names {
		r.write("{}", dir, name)
	}
	r.write("shared", r.repo, "shared.md")
	r.links[path.Join(dir, "linked.md")] = "../shared.md"
	r.programs = []string{path.Join(dir, "run.sh")}
	root := r.create(t, program{runtime: prog.name})
	isolate(t, installerJob{r.sandbox(modules, root), []installCommand{{}}}, new([]arrival))

	view, copied := files.NewView(), filepath.Join(workspaceOf(root, 0), installedLink, "tool")
	for _, name := range append(names, "run.sh") {
		if got, want := view.IsFile(filepath.Join(copied, name)), !slices.Contains(prog.model.LeavesOut, path.Base(name)); got != want {
			t.Errorf("%s arrives: %t; the model says %t", name, got, want)
		}
	}
	if lost := !view.IsExecutable(filepath.Join(copied, "run.sh")); lost != prog.model.LosesModes {
		t.Errorf("the executable bit is lost: %t; the model says %t", lost, prog.model.LosesModes)
	}
	if lost := view.Read(filepath.Join(copied, "linked.md")).Text != "shared"; lost != prog.model.LosesLinks {
		t.Errorf("a link is lost: %t; the model says %t", lost, prog.model.LosesLinks)
	}
}
