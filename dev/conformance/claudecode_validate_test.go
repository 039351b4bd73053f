package conformance

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var validate = flag.Bool("validate", false, "set skillsp check beside claude plugin validate")

// complaintMark is the ID under which an observation keeps the validator's complaints about a plugin.
const complaintMark = "complaints about kit-%d:"

// TestCompareWithValidate gives each trait to one plugin, sees what the real program
// then loads, and counts the plugins on which each checker has an error or a warning.
func TestCompareWithValidate(t *testing.T) {
	prog := claudeCodeKits
	prog.observe = observeValidator
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, prog, job)
		return
	}
	if !*validate {
		t.Skip("a measurement; pass -validate")
	}
	var (
		actual = install(t, prog, claudeCodeVersion)
		mu     sync.Mutex
		rows   = map[string][3]int{}
	)
	t.Cleanup(func() {
		for _, outcome := range slices.Sorted(maps.Keys(rows)) {
			t.Logf("%-16s %3d plugins, skillsp reports %3d, validate %3d", outcome, rows[outcome][0], rows[outcome][1], rows[outcome][2])
		}
	})
	for kind, traits := range map[string][]trait{"sound": validTraits, "faulty": brokenTraits} {
		for batch := range slices.Chunk(traits, 25) {
			t.Run(kind, func(t *testing.T) {
				t.Parallel()
				var kits []*kit
				for _, one := range batch {
					kits = append(kits, kitWith(one))
				}
				m := newMarket(kind, kits, validMarketplace)
				root := m.create(t, prog)
				ours, seen := m.findings(t, root), byKit(actual.answer(t, m.project, root).Skills)
				mu.Lock()
				defer mu.Unlock()
				for n, k := range kits {
					loaded, mark := seen[fmt.Sprint(n)], fmt.Sprintf(complaintMark, n)
					theirs, outcome := loaded[mark], kind
					delete(loaded, mark)
					if kind == "faulty" {
						outcome = k.outcome(n, loaded)
					}
					row := rows[outcome]
					for i, counts := range []bool{true, ours[n] != "", theirs != ""} {
						if counts {
							row[i]++
						}
					}
					rows[outcome] = row
					t.Logf("%s: %q\n  skillsp: %s\n  validate: %s", outcome, k.traits[0], ours[n], theirs)
				}
			})
		}
	}
}

// outcome says what happened to a plugin, based on the descriptions that reached the model.
func (k *kit) outcome(n int, loaded map[string]string) string {
	if len(loaded) == 0 {
		return "nothing loads"
	}
	sent := strings.Join(slices.Collect(maps.Values(loaded)), "\n")
	for file, text := range k.files {
		if strings.Contains(text, "part NUM/") && !strings.Contains(sent, fmt.Sprintf("part %d/%s.", n, file)) {
			return "a part is lost"
		}
	}
	return "all parts load"
}

// findings returns the rules of skillsp's errors and warnings, by plugin.
func (m market) findings(t *testing.T, root string) map[int]string {
	var out struct {
		Findings []struct {
			Path, Severity, Rule string
			Line                 int
		}
	}
	m.ask(t, root, "claude-code", "check", &out)
	rules := map[int]string{}
	for _, f := range out.Findings {
		n := f.Line - 2 // in the marketplace, each entry has a line
		if f.Path != marketplaceFile {
			_, err := fmt.Sscanf(f.Path, "plugins/kit-%d/", &n)
			check(t, err)
		}
		if f.Severity == "error" || f.Severity == "warning" {
			rules[n] += f.Rule + " "
		}
	}
	return rules
}

// observeValidator validates the marketplace and each plugin's folder, and then sees what loads.
func observeValidator(s *sandbox) ([]skill, string) {
	kits, _ := filepath.Glob(filepath.Join(s.Dir, "plugins/*"))
	if kits == nil {
		return nil, ""
	}
	binary, _ := claudeCodeWithModel(s)
	type complaint struct{ Path, Message string }
	complaintsAbout := func(dir string) (all []complaint) {
		type file struct{ Errors, Warnings []complaint }
		var report struct {
			Manifest file
			Contents []file
		}
		out, _ := s.command(binary, "plugin", "validate", "--json", dir).Output() // it exits with 1 on an error
		check(s.t, json.Unmarshal(out, &report))
		for _, f := range append(report.Contents, report.Manifest) {
			all = slices.Concat(all, f.Errors, f.Warnings)
		}
		// A plugin needs no manifest, but the validator takes no folder without one.
		return slices.DeleteFunc(all, func(c complaint) bool { return c.Path == "directory" })
	}
	about := map[int][]complaint{}
	for _, c := range complaintsAbout(s.Dir) {
		match := regexp.MustCompile(`^plugins[.[](\d+)`).FindStringSubmatch(c.Path)
		if match == nil {
			continue // it is about a plugin's hooks, and comes again for that plugin's folder
		}
		n, _ := strconv.Atoi(match[1])
		about[n] = append(about[n], c)
	}
	for n := range kits {
		about[n] = append(about[n], complaintsAbout(fmt.Sprint("plugins/kit-", n))...)
	}
	parts, _ := observeKits(s)
	for n, complaints := range about {
		if len(complaints) > 0 {
			parts = append(parts, skill{ID: fmt.Sprintf(complaintMark, n), Entry: fmt.Sprint(complaints)})
		}
	}
	return parts, ""
}
