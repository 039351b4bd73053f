package conformance

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// rootMark is a placeholder for the scratch root in files, variables and answers.
const rootMark = "/ROOT"

const home = "home"

// project is a generated machine. Its paths start at a scratch root.
type project struct {
	name         string
	repo, launch string
	ids          []string // the names of its skills, for settings to refer to
	programs     []string // executable files
	files, links map[string]string
	env          map[string]string
}

func newProject(name, repo string) *project {
	p := &project{name: name, repo: repo, launch: repo, files: map[string]string{}, links: map[string]string{}, env: map[string]string{}}
	p.write("", home, ".profile")
	p.write("ref: refs/heads/main\n", repo, ".git/HEAD")
	p.write("", repo, ".git/objects/.keep")
	p.write("", repo, ".git/refs/.keep")
	return p
}

func (p *project) write(text string, at ...string) { p.files[path.Join(at...)] = text }

// levels returns the folders from the one above the repository down to the launch folder.
func (p *project) levels() []string {
	levels := []string{p.launch}
	for levels[0] != path.Dir(p.repo) {
		levels = append([]string{path.Dir(levels[0])}, levels...)
	}
	return levels
}

func (p *project) hash() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", p.launch, p.files, p.links, p.env)))
}

// create writes the project to the disk, and returns its root.
func (p *project) create(t *testing.T, prog program) string {
	if runtime.GOOS != "linux" {
		t.Skip("the answers are those of Linux, where names differ by letter case")
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	if *keep != "" {
		check(t, os.MkdirAll(*keep, 0o750))
		root, err = os.MkdirTemp(*keep, prog.runtime+"-"+p.name+"-") //nolint:usetesting // it has to outlive the test
		check(t, err)
		t.Logf("launched in %s with %s", filepath.Join(root, p.launch), toJSON(p.environment(root)))
	}
	place := func(name string) string {
		check(t, os.MkdirAll(filepath.Join(root, path.Dir(name)), 0o750))
		return filepath.Join(root, name)
	}
	check(t, os.MkdirAll(place(p.launch), 0o750))
	for name, text := range p.files {
		check(t, os.WriteFile(place(name), []byte(strings.ReplaceAll(text, rootMark, root)), 0o600))
	}
	for _, name := range p.programs {
		check(t, os.WriteFile(place(name), nil, 0o700)) // it has to be executable
	}
	for name, target := range p.links {
		if !strings.HasPrefix(target, "../") && !strings.HasPrefix(target, "./") { // such a link stays relative, and so survives git
			target = filepath.Join(root, target)
		}
		check(t, os.Symlink(target, place(name)))
	}
	return root
}

// environment returns the variables that both the program and skillsp get.
func (p *project) environment(root string) map[string]string {
	env := map[string]string{"HOME": filepath.Join(root, home)}
	for name, value := range p.env {
		env[name] = strings.ReplaceAll(value, rootMark, root)
	}
	return env
}

// dice makes the seeded choices.
type dice struct{ *rand.Rand }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// some joins one item or more with commas.
func (d dice) some(item func() string) string {
	items := []string{item()}
	for d.chance(45) {
		items = append(items, item())
	}
	return strings.Join(items, ",")
}

func (d dice) pick(from ...string) string { return from[d.IntN(len(from))] }

// rarely returns one of the odd choices at the given rate, else the usual one.
func (d dice) rarely(percent int, usual string, odd ...string) string {
	if d.chance(percent) {
		return d.pick(odd...)
	}
	return usual
}
