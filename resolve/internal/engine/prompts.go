package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
)

// Prompt is a file other than a skill or settings that may name skills and
// their files: instructions, a command, a subagent, or a plugin's hooks or manifest.
type Prompt struct {
	Base    string // the folder to which it applies
	Sigils  string // with which its readers call a skill
	readers []*Runtime
	world   *World
}

// Sigils returns the signs with which the skill's judges call another skill.
func (s *Judged) Sigils() (sigils string) {
	for _, v := range s.Verdicts {
		sigils += v.Runtime.model.Prompting.Sigil
	}
	return sigils
}

// IsBuiltInCommand reports whether /name is a built-in command of the verdict's runtime, or of one that the
// project uses. For a skill that is not installed, every runtime counts.
func (s *Site) IsBuiltInCommand(name string, v *Verdict) bool {
	return slices.ContainsFunc(s.runtimes, func(r *Runtime) bool {
		return slices.Contains(r.model.Prompting.Commands, name) && (r == v.Runtime || !v.Installed() || s.uses(r))
	})
}

// Prompt returns what a file is to the runtimes, if one of them reads it so.
func (s *Site) Prompt(path string) (Prompt, bool) {
	p := Prompt{world: s.world}
	if !slices.Contains([]string{".md", ".toml", ".json"}, filepath.Ext(path)) {
		return p, false
	}
	for _, r := range s.runtimes {
		if base, ok := r.promptBase(s.View, path); ok {
			p.Base = base
			p.Sigils += r.model.Prompting.Sigil
			p.readers = append(p.readers, r)
		}
	}
	return p, len(p.readers) > 0
}

// IsPromptFolder reports whether a folder is one of commands, subagents or rules.
func (all Runtimes) IsPromptFolder(dir string) bool {
	return slices.ContainsFunc(all, func(r *Runtime) bool {
		return slices.ContainsFunc(r.promptFolders, func(folder string) bool { return strings.HasSuffix(filepath.ToSlash(dir), "/"+folder) })
	})
}

// promptBase returns the folder to which a file applies, if the runtime reads it as a prompt.
func (r *Runtime) promptBase(view *files.View, path string) (string, bool) {
	p := &r.model.Prompting
	slashed := filepath.ToSlash(path)
	for _, name := range p.Files {
		if strings.HasSuffix(slashed, "/"+name) {
			return filepath.Clean(path[:len(path)-len(name)]), true
		}
	}
	for _, folder := range slices.Concat(r.promptFolders, p.PluginFolders) {
		at := strings.LastIndex(slashed, "/"+folder+"/")
		if at < 0 {
			continue
		}
		base := filepath.Clean(path[:at+1])
		if slices.Contains(r.promptFolders, folder) || view.Exists(files.Child(base, p.Manifest)) {
			return base, true
		}
	}
	return "", false
}

// Loaded returns the skills that a runtime loads when it starts in the file's folder.
func (p Prompt) Loaded(r *Runtime) []*Verdict { return p.world.Site(p.Base).resolution(r).loaded() }

// Winner returns the installed skill that an ID means in the file, or nil. It asks the runtimes that read
// the file first.
func (p Prompt) Winner(id string) *Verdict {
	site := p.world.Site(p.Base)
	for _, r := range slices.Concat(p.readers, site.runtimes) {
		if !r.Scans() {
			continue
		}
		v := site.resolution(r).winner(driver.Mention{ID: id})
		if v == nil || v.Path == "" && !slices.Contains(p.readers, r) {
			continue // another runtime's built-in skill is not what this file means
		}
		// A plain folder, such as skills, is a runtime's only where that one is in use.
		if !v.draft.Source.Unowned || site.uses(r) {
			return v
		}
	}
	return nil
}
