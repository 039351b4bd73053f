package conformance

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"skillsp/analysis/workspace"
	"skillsp/resolve"
)

var rounds = flag.Int("rounds", 1, "how many sets of marketplaces to generate for Claude Code")

const (
	marketplaceFile = ".claude-plugin/marketplace.json"
	fromGit         = "CONFORMANCE_FROM_GIT" // a variable of the projects that are installed from git
	subagentMark    = "subagent "            // sets a subagent's ID apart from a skill's or a command's
)

var (
	claudeCodeKits = program{runtime: "claude-code", pkg: "@anthropic-ai/claude-code", version: claudeCodeVersion, observe: observeKits, entry: noListing}
	kitNumber      = regexp.MustCompile(`-(\d+)\D*:`)
)

// market is a generated marketplace.
type market struct {
	*project
	kits []*kit
}

func newMarket(name string, kits []*kit, text func(*project, map[string]string) string) market {
	p := newProject(name, "project")
	p.env["SLASH_COMMAND_TOOL_CHAR_BUDGET"] = "1000000" // nothing is cut
	p.write(text(p, p.marketplace(kits)), p.repo, marketplaceFile)
	return market{p, kits}
}

func validMarketplace(_ *project, members map[string]string) string { return object(members) }

func markets() (all []market) {
	add := func(kind string, times, kits int) {
		for range times {
			d, text := dice{rand.New(rand.NewPCG(*seed, uint64(len(all))))}, validMarketplace
			if kind == "odd" {
				text = func(p *project, members map[string]string) string { return oddMarketplace(d, p, members) }
			}
			m := newMarket(fmt.Sprint(kind, "-", len(all)+1), randomKits(d, kits), text)
			all = append(all, m)
			if kind == "git" {
				m.env[fromGit] = "1"
			}
		}
	}
	for range *rounds {
		add("folder", 1, 400)
		add("git", 3, 20)
		add("odd", 12, 2)
	}
	m := newMarket("commands", skillsAsCommands(), validMarketplace)
	for _, file := range []string{"SKILL.md", "steps/pack.md"} { // outside a plugin the scan goes on
		m.write("---\ndescription: Is at home.\n---\nDo it.\n", home, ".claude/commands/own-0", file)
	}
	return append(all, m, newMarket("single", singleTraitKits(), validMarketplace))
}

// TestPluginsInClaudeCode compares the skills, commands and subagents that each plugin brings.
func TestPluginsInClaudeCode(t *testing.T) { conformMarkets(t, "claude-code-plugins", markets) }

// conformMarkets compares skillsp with Claude Code, or with the recording of the given name.
func conformMarkets(t *testing.T, name string, markets func() []market) {
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, claudeCodeKits, job)
		return
	}
	if *record && (*seed != recordedSeed || *version != "") {
		t.Fatal("only the pinned version and the default seed are recorded")
	}
	var (
		actual    *installation
		recording = program{runtime: name}
		recorded  = readRecording(t, recording)
		all       = markets()
		answers   = make([]answer, len(all))
		mu        sync.Mutex
		total     = figures{}
	)
	if *live || *record || *seed != recordedSeed || *version != "" {
		actual = install(t, claudeCodeKits, cmp.Or(*version, claudeCodeVersion))
	}
	t.Cleanup(func() {
		t.Logf("%s %s, seed %d\n%s", claudeCodeKits.pkg, actual.versionOr(claudeCodeVersion), *seed, total)
		if *record && !slices.ContainsFunc(answers, func(a answer) bool { return a.Hash == "" }) {
			writeRecording(t, recording, answers)
		}
	})
	for i, m := range all {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			root := m.create(t, claudeCodeKits)
			theirs := recorded[m.name]
			if actual != nil {
				theirs = actual.answer(t, m.project, root)
			} else if theirs.Hash != m.hash() || theirs.Version != claudeCodeVersion {
				t.Fatalf("the recording is of another project or version; run go test ./dev/conformance -run %s -record", topTest(t))
			}
			ours := predictKits(t, m.project, root, theirs.Skills)
			mu.Lock()
			defer mu.Unlock()
			answers[i] = theirs
			m.compare(t, byKit(theirs.Skills), byKit(ours), total)
		})
	}
}

// byKit returns the entries by plugin and ID. The entry of a part that loads but is not listed is "unlisted".
func byKit(parts []skill) map[string]map[string]string {
	kits := map[string]map[string]string{}
	for _, part := range parts {
		if match := kitNumber.FindStringSubmatch(part.ID); match != nil {
			if kits[match[1]] == nil {
				kits[match[1]] = map[string]string{}
			}
			kits[match[1]][part.ID] = cmp.Or(part.Entry, kits[match[1]][part.ID], "unlisted")
		}
	}
	return kits
}

func (m market) compare(t *testing.T, actual, got map[string]map[string]string, total figures) {
	kind, _, _ := strings.Cut(m.name, "-")
	for n := range max(len(m.kits), strings.Count(m.files["project/"+marketplaceFile], "\n{\"name\"")) {
		theirs, ours := actual[fmt.Sprint(n)], got[fmt.Sprint(n)]
		var differences []string
		for _, id := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(theirs)), maps.Keys(ours))))) {
			what := "skills and commands"
			if strings.HasPrefix(id, subagentMark) {
				what = "subagents"
			}
			total.count(kind+": "+what, theirs[id] == ours[id])
			if theirs[id] != ours[id] {
				differences = append(differences, fmt.Sprintf("%s: program %q, skillsp %q", id, theirs[id], ours[id]))
			}
		}
		total.count(kind+": plugins", differences == nil)
		if theirs == nil {
			total.count(kind+": refused plugins", differences == nil)
		}
		if differences == nil {
			continue
		}
		if kind == "odd" {
			differences = append(differences, m.files["project/"+marketplaceFile])
		}
		var traits []string
		if n < len(m.kits) {
			traits = m.kits[n].traits
		}
		t.Errorf("kit-%d with %q\n%s", n, traits, strings.Join(differences, "\n"))
	}
}

// predictKits asks skillsp in the marketplace's folder, where its plugins count as installed.
// Which of two subagents with the same ID loads varies between runs of the program, so
// where skillsp says that it may be either, the one that was seen counts.
func predictKits(t *testing.T, p *project, root string, seen []skill) (parts []skill) {
	type listing struct{ Entries []struct{ ID, Text string } }
	var out struct {
		Skills   []struct{ ID, Status string }
		Listings []struct {
			listing
			Subagents listing
		}
	}
	p.ask(t, root, "claude-code", "list", &out)
	p.ask(t, root, "claude-code", "summary", &out)
	for _, s := range out.Skills {
		if s.Status == "listed" || s.Status == "hidden" {
			parts = append(parts, skill{ID: s.ID})
		}
	}
	named, err := resolve.Named([]string{"claude-code"})
	check(t, err)
	// No command prints the commands that are off the listing.
	snapshot := workspace.New(workspace.Options{Host: p.host(root), Launch: filepath.Join(root, p.launch)})
	for _, v := range snapshot.PartSurvey(named[0], resolve.Command, nil).Verdicts {
		if v.Status == resolve.Hidden {
			parts = append(parts, skill{ID: v.ID})
		}
	}
	for _, l := range out.Listings {
		for _, e := range l.Entries {
			parts = append(parts, skill{ID: e.ID, Entry: e.Text})
		}
		for _, e := range l.Subagents.Entries {
			parts = append(parts, skill{ID: subagentMark + e.ID, Entry: e.Text})
		}
	}
	isOpen := func(n resolve.Note) bool { return n.Effect == resolve.UndefinedWinnerEffect }
	for _, v := range snapshot.PartSurvey(named[0], resolve.Subagent, nil).Verdicts {
		other := skill{ID: subagentMark + v.ID, Entry: v.WholeEntry().Text}
		if slices.Contains(seen, other) && slices.ContainsFunc(v.Notes(), isOpen) {
			parts = append(parts, other)
		}
	}
	return parts
}

// observeKits installs the marketplace's plugins, and starts a session in another folder.
func observeKits(s *sandbox) (parts []skill, _ string) {
	binary, model := claudeCodeWithModel(s)
	if !installKits(s, binary) {
		return nil, ""
	}
	s.Dir = s.t.TempDir()
	var start struct {
		Subtype  string
		Commands []string `json:"slash_commands"`
	}
	events := json.NewDecoder(strings.NewReader(s.run(binary, "-p", "hi", "--output-format", "stream-json", "--verbose", "--strict-mcp-config")))
	for start.Subtype != "init" {
		check(s.t, events.Decode(&start))
	}
	entries := map[string]string{}
	for _, id := range start.Commands {
		entries[id] = ""
	}
	for mark, lead := range map[string]string{"": `available for use with the Skill tool:\n`, subagentMark: "Available agent types for the Agent tool:"} {
		for _, entry := range strings.Split(model.received(lead+`((?:\n(?:[^<\n]|<[^/]).*)*)`), "\n- ")[1:] {
			id, _, _ := strings.Cut(entry, " ")
			entries[mark+strings.TrimSuffix(id, ":")] = "- " + entry
		}
	}
	for id, entry := range entries {
		if kitNumber.MatchString(id) {
			parts = append(parts, skill{ID: id, Entry: entry})
		}
	}
	return parts, ""
}

// installKits reports whether the program takes the marketplace. From git it
// installs each plugin. From a folder the settings enable all at once, which takes one launch.
func installKits(s *sandbox, binary string) bool {
	text, err := os.ReadFile(filepath.Join(s.Dir, marketplaceFile))
	if err != nil {
		return false
	}
	source := s.Dir
	if s.Env[fromGit] != "" {
		source = serveFromGit(s)
	}
	if out, err := s.command(binary, "plugin", "marketplace", "add", source).CombinedOutput(); err != nil {
		if s.Env[fromGit] != "" {
			s.t.Fatalf("cannot add %s: %s", source, out)
		}
		return false
	}
	var file struct {
		Name    string
		Plugins []struct{ Name string }
	}
	check(s.t, json.Unmarshal([]byte(strings.TrimPrefix(string(text), "\ufeff")), &file))
	enabled := map[string]bool{}
	for _, entry := range file.Plugins {
		if id := entry.Name + "@" + file.Name; s.Env[fromGit] != "" {
			_ = s.command(binary, "plugin", "install", id).Run() // a broken one is meant to fail
		} else {
			enabled[id] = true
		}
	}
	if len(enabled) > 0 {
		settings, path := map[string]any{}, filepath.Join(s.Env["HOME"], ".claude/settings.json")
		readJSON(s.t, path, &settings)
		settings["enabledPlugins"] = enabled
		writeJSON(s.t, path, settings)
	}
	return true
}
