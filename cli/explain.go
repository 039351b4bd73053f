package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/analysis/explain"
	"skillsp/analysis/workspace"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/schema/skill"
	"skillsp/server/plaintext"
)

type explanation struct {
	Runtime string         `json:"runtime"`
	ID      string         `json:"id"`
	Path    string         `json:"path,omitempty"`
	Status  resolve.Status `json:"status"`
	Launch  string         `json:"launch"`
	Steps   []step         `json:"steps"`
	Changes []string       `json:"changes"`

	Subagent bool      `json:"subagent,omitempty"`
	Entry    *ownEntry `json:"entry,omitempty"` // set if it is listed
}

// ownEntry is a skill's entry in the listing, with its costs.
type ownEntry struct {
	Text       string `json:"text"`
	Tokens     int    `json:"tokens"`
	BodyTokens int    `json:"bodyTokens"`
	Cut        bool   `json:"cut"`
}

type step struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "explain ID|PATH", Short: "Explain why a skill or a subagent is or is not available, or what a port of a plugin loses",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.explain(args[0]) },
	}
	cmd.Flags().StringArrayVar(&a.Host.TouchedFiles, "touching", nil, "assume that a tool has touched this file, to try the globs in paths")
	return a.withRuntimeFlags(cmd, "text", "json")
}

func (a *app) explain(query string) error {
	for i, file := range a.Host.TouchedFiles {
		a.Host.TouchedFiles[i] = a.out.Absolute(file)
	}
	if report, isPlugin := a.portOf(query); isPlugin {
		return a.explainPlugin(query, report)
	}
	found, near, err := a.findExplanations(query)
	switch {
	case err != nil:
		return err
	case a.format == "json":
		err = a.out.JSON(map[string]any{"explanations": a.explanationRows(found), "near": append([]string{}, near...)})
	case len(found) > 0:
		a.out.Printf("%s", plaintext.Explanations(found))
	case len(near) > 1 && strings.HasSuffix(near[0], ":"+query):
		a.out.Say(message.New("Several skills match %q. Choose one: %s.", query, message.Or(near)))
	case len(near) > 0:
		a.out.Say(message.New("No skill has the ID %q. Did you mean %s? An ID can differ from the name, and is case-sensitive.",
			query, message.Or(near)))
	default:
		dir := message.Path{Full: a.Dir, Shown: filepath.ToSlash(a.Dir)}
		a.out.Say(message.New("No skill has the ID %q from %s. Give the file's path to see why it is not found.", query, dir))
	}
	if err == nil && len(found) == 0 {
		return errFindings
	}
	return err
}

// findExplanations treats the query as a path if it looks like one or names a skill's
// folder. Otherwise it treats the query as an ID.
func (a *app) findExplanations(query string) (found []explain.Explanation, near []string, err error) {
	looksLikePath := strings.ContainsAny(query, `/\`) || query == "." || strings.HasSuffix(query, ".md") || archive.Is(query)
	if !looksLikePath && !files.NewView().Exists(files.Child(a.out.Absolute(query), skill.FileName)) {
		snapshot, _, err := a.open(nil)
		if err == nil {
			found, near = explain.ID(snapshot, a.Dir, query)
			a.warnOfDeadSources(snapshot, len(found))
		}
		return found, near, err
	}
	snapshot, paths, err := a.open([]string{query})
	if err != nil {
		return nil, nil, err
	}
	if isArchive(snapshot.View, paths[0]) {
		unpacked, err := a.unpack(snapshot, paths[0])
		if err != nil {
			return nil, nil, err
		}
		found = explain.Archive(unpacked, a.out.Show(paths[0]))
	} else {
		found = explain.Below(snapshot, paths[0])
	}
	if len(found) == 0 {
		err = message.Errorf("no skill in %s: a skill is a SKILL.md, or a .md file directly in a runtime's skills folder", query)
	}
	return found, nil, err
}

// warnOfDeadSources names the dead links that may be the reason why an ID is not found.
func (a *app) warnOfDeadSources(snapshot *workspace.Snapshot, found int) {
	if found > 0 {
		return
	}
	for _, clause := range snapshot.Site(a.Dir).DeadSources() {
		a.out.Warn(clause)
	}
}

func (a *app) explanationRows(found []explain.Explanation) []explanation {
	all := make([]explanation, len(found))
	for i, e := range found {
		v := e.Verdict
		all[i] = explanation{v.Runtime.Name, v.ID, a.out.Show(v.Path), v.Status, a.out.Show(v.Launch()), nil, jsonTexts(e.Changes), v.IsSubagent(), nil}
		if listed, ok := v.Entry(); ok {
			all[i].Entry = &ownEntry{listed.Text, listed.Tokens(), new(tokens.Counter).CountFile(listed.Body()), listed.Cut}
		}
		if e.ArchivePath != "" {
			all[i].Path, all[i].Launch = e.ArchivePath, ""
		}
		for _, s := range e.Steps {
			all[i].Steps = append(all[i].Steps, step{s.Name, s.Text.String()})
		}
	}
	return all
}
