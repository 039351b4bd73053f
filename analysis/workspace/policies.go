package workspace

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/analysis/policy"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/internal/validation"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// This file finds the files that a project's policies cover, and keeps the policies' schemas.

func isPolicyFile(s *Snapshot, site *resolve.Site, path string) bool {
	return len(s.configFor(path).PoliciesFor(path)) > 0 && !isBundled(s, site, path) && !site.IsSkillFile(path) && s.View.IsFile(path)
}

// isPolicyFolder is false for a skill's folder, which the skill's check covers.
func isPolicyFolder(s *Snapshot, _ *resolve.Site, path string) bool {
	cfg := s.configFor(path)
	asksForFiles := func(p *config.Policy) bool { return len(p.Require)+len(p.ListedIn) > 0 && cfg.Names(p, path, true) }
	return slices.ContainsFunc(cfg.Policies, asksForFiles) && s.View.IsFolder(path) && !policy.HasSkill(s.View, path)
}

// compiledSchema is a policy's schema, and what is wrong with it.
type compiledSchema struct {
	schema   *validation.Schema // nil if it cannot be used
	problems []tree.Problem     // without spans
	read     []string           // the real paths of its files
}

func (s *Snapshot) policyTop(cfg *config.Config) string {
	return cmp.Or(s.View.GitRoot(cfg.Dir), cfg.Dir)
}

func (s *Snapshot) schemaOf(cfg *config.Config, p *config.Policy) compiledSchema {
	if p.Schema == nil {
		return compiledSchema{}
	}
	compile := func() compiledSchema {
		loader := validation.Loader{View: s.View, Top: s.policyTop(cfg)}
		path, inline := cfg.File(), p.Schema
		if !inline.Is(tree.Map) {
			path, inline = filepath.Join(cfg.Dir, filepath.FromSlash(p.Schema.Text)), nil
		}
		schema, err := loader.Compile(path, inline)
		if err != nil {
			return compiledSchema{nil, []tree.Problem{{Cause: message.Of(err)}}, loader.Read}
		}
		return compiledSchema{schema, loader.Typos, loader.Read}
	}
	update := func(old compiledSchema, changed []string) compiledSchema {
		if slices.ContainsFunc(old.read, func(path string) bool { return hasAtOrBelow(changed, path) }) {
			return compile()
		}
		return old
	}
	return s.schemas.Get(p, newLatest).GetIn(&s.changes, compile, update)
}

// Schemas returns the JSON Schemas that describe a file's fields: those of its policies, and that of a configuration.
func (s *Snapshot) Schemas(path string) (found []*validation.Schema) {
	if filepath.Base(path) == config.FileName {
		return []*validation.Schema{config.Schema()}
	}
	cfg := s.configFor(path)
	for _, p := range cfg.PoliciesFor(path) {
		if c := s.schemaOf(cfg, p); c.schema != nil && !cfg.Excludes(path) {
			found = append(found, c.schema)
		}
	}
	return found
}

func (s *Snapshot) projectOf(view *files.View, cfg *config.Config) policy.Project {
	return policy.Project{Config: cfg, View: view, Top: s.policyTop(cfg), SchemaOf: func(p *config.Policy) *validation.Schema {
		c := s.schemaOf(cfg, p)
		for _, path := range c.read {
			view.Read(path) // so that a kept result is known to depend on it
		}
		return c.schema
	}}
}

// checkPolicies returns the finished findings of the policies on one file or folder.
func (s *Snapshot) checkPolicies(view *files.View, path string) []finding.Finding {
	cfg := s.configFor(path)
	if len(cfg.Policies) == 0 || cfg.Excludes(path) {
		return nil
	}
	return analysis.CheckPolicies(s.projectOf(view, cfg), path, s.checkedAs(path).parses())
}

// skillPolicies returns the findings of the policies on a skill, and on the files that are shipped with it.
func (s *Snapshot) skillPolicies(owner *resolve.Skill) []finding.Finding {
	if len(s.configFor(owner.Path).Policies) == 0 {
		return nil
	}
	findings := s.checkPolicies(owner.View, owner.Path)
	for _, rel := range paths.BundledWithHidden(owner) {
		path := files.Child(owner.Dir, filepath.FromSlash(rel))
		if path == owner.Path || len(s.configFor(path).PoliciesFor(path)) == 0 || s.checkedAs(path).subject == itself {
			continue
		}
		if found := s.checkPolicies(owner.View, path); len(found) > 0 && !s.isNotShipped(owner, path) {
			findings = append(findings, found...)
		}
	}
	return findings
}

// schemaProblems returns each problem of the schemas of a configuration once.
func (s *Snapshot) schemaProblems(cfg *config.Config) (problems []tree.Problem) {
	for _, p := range cfg.Policies {
		for _, problem := range s.schemaOf(cfg, p).problems {
			problem.Span = p.Schema.Span
			if len(p.Schema.Pairs) > 0 {
				problem.Span = p.Schema.Pairs[0].Key.Span
			}
			if !slices.ContainsFunc(problems, func(other tree.Problem) bool { return other.Cause == problem.Cause }) {
				problems = append(problems, problem)
			}
		}
	}
	return problems
}
