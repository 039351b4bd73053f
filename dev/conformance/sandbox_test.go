package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// jobVariable tells the test binary that it runs inside the sandbox, and names its job's file.
const jobVariable = "CONFORMANCE_JOB"

const launchLimit = 3 * time.Minute

// newNodeVersion runs the programs for which the machine's Node may be too old.
const newNodeVersion = "24.16.0"

// installation is one version of a program under .tools.
type installation struct {
	program
	modules   string
	installed string  // the version, also where a tag was asked for
	builtIn   []skill // what it has in an empty project
}

// installPackage puts a package from npm into a folder under .tools. It returns that folder, and the version.
func installPackage(t *testing.T, name, pkg, version string, flags ...string) (prefix, installed string) {
	prefix, err := filepath.Abs(filepath.Join("../../.tools/runtimes", name+"-"+version))
	check(t, err)
	manifest := func() string {
		var m struct{ Version string }
		data, _ := os.ReadFile(filepath.Join(prefix, "node_modules", pkg, "package.json"))
		_ = json.Unmarshal(data, &m) // no version means not installed
		return m.Version
	}
	// npm writes its lock file last, so an install that was cut short has no lock file.
	if _, err := os.Stat(filepath.Join(prefix, "package-lock.json")); err != nil || manifest() != version {
		args := append([]string{"install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", prefix, pkg + "@" + version}, flags...)
		out, err := exec.Command("npm", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("cannot install %s@%s: %v\n%s", pkg, version, err, out)
		}
	}
	return prefix, manifest()
}

func install(t *testing.T, prog program, version string) *installation {
	prefix, installed := installPackage(t, prog.runtime, prog.pkg, version)
	in := &installation{program: prog, modules: filepath.Join(prefix, "node_modules"), installed: installed}
	if prog.node != "" {
		installFromConda(t, filepath.Join(prefix, "node"), "nodejs", prog.node)
	}
	empty := newProject("empty", "project")
	in.builtIn = in.answer(t, empty, empty.create(t, prog)).Skills
	for _, s := range in.builtIn {
		t.Logf("built-in %s: description of %d characters, entry of %d", s.ID, len([]rune(s.Description)), len([]rune(s.Entry)))
	}
	return in
}

// installFromConda puts a package from conda-forge into a folder.
func installFromConda(t *testing.T, prefix, pkg, version string) {
	if records, _ := filepath.Glob(filepath.Join(prefix, "conda-meta", pkg+"-"+version+"-*.json")); records != nil {
		return
	}
	check(t, os.RemoveAll(prefix))
	cache, err := filepath.Abs("../../.tools/mamba")
	check(t, err)
	out, err := exec.Command("micromamba", "create", "--yes", "--quiet", "--root-prefix", cache, "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", pkg+"="+version).CombinedOutput()
	if err != nil {
		t.Fatalf("cannot install %s %s: %v\n%s", pkg, version, err, out)
	}
}

func (in *installation) versionOr(pinned string) string {
	if in == nil {
		return pinned + " (replayed)"
	}
	return in.installed
}

func topTest(t *testing.T) string {
	name, _, _ := strings.Cut(t.Name(), "/")
	return name
}

// isolate runs the current test again with a job, in a network namespace of its own. The namespace of
// process IDs ends whatever a program leaves running. The test writes its result over the job.
func isolate(t *testing.T, job, result any) {
	file := filepath.Join(t.TempDir(), "job.json")
	writeJSON(t, file, job)
	self, err := os.Executable()
	check(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), launchLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child",
		"sh", "-c", `PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"`, "sh", self, "-test.run=^"+topTest(t)+"$")
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + filepath.Dir(file), jobVariable + "=" + file}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("cannot observe the program: %v\n%s", err, out)
	}
	readJSON(t, file, result)
}

// answer observes the program in a sandbox.
func (in *installation) answer(t *testing.T, p *project, root string) answer {
	var a answer
	isolate(t, p.sandbox(in.modules, root), &a)
	a.Project, a.Hash, a.Version = p.name, p.hash(), in.installed
	a.Skills = slices.DeleteFunc(a.Skills, func(s skill) bool {
		return slices.ContainsFunc(in.builtIn, func(b skill) bool { return b.ID == s.ID && b.Path == s.Path })
	})
	return a
}

func observeInside(t *testing.T, prog program, job string) {
	s := &sandbox{t: t}
	readJSON(t, job, s)
	reported, listing := prog.observe(s)
	var entries []skill
	for _, match := range prog.entry.FindAllStringSubmatch(listing, -1) {
		if prog.entryID != nil {
			match[1] = prog.entryID(match[1])
		}
		entries = append(entries, skill{ID: match[1], Entry: match[0]})
	}
	writeJSON(t, job, newAnswer(s.Root, reported, entries, listing))
}

// sandbox is where a program is observed: loopback only, and a scratch home.
type sandbox struct {
	t       *testing.T
	Modules string            // the node_modules folder that contains the program
	Root    string            // of the project; the home folder is Env["HOME"]
	Dir     string            // the launch folder
	Env     map[string]string // all that a command gets, except PATH and TMPDIR; add to it
}

func (p *project) sandbox(modules, root string) sandbox {
	return sandbox{Modules: modules, Root: root, Dir: filepath.Join(root, p.launch), Env: p.environment(root)}
}

// command returns a command in the launch folder, which ends with the observation.
func (s *sandbox) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), name, args...)
	cmd.Dir, cmd.Env = s.Dir, []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + os.TempDir(), "PWD=" + s.Dir}
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.WaitDelay = time.Second
	return cmd
}

// run runs a command that must succeed, and returns its standard output.
func (s *sandbox) run(name string, args ...string) string {
	var stdout, stderr bytes.Buffer
	cmd := s.command(name, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		s.t.Fatalf("%s: %v\n%s%s", cmd, err, &stdout, &stderr)
	}
	return stdout.String()
}

// await polls until something is ready.
func (s *sandbox) await(what string, ready func() bool) {
	for start := time.Now(); !ready(); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > launchLimit/2 {
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func readJSON(t *testing.T, path string, into any) {
	data, err := os.ReadFile(path)
	check(t, err)
	check(t, json.Unmarshal(data, into))
}

func writeJSON(t *testing.T, path string, value any) {
	check(t, os.WriteFile(path, []byte(toJSON(value)), 0o600))
}

func toJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only plain data is passed
	}
	return strings.TrimSuffix(out.String(), "\n")
}
