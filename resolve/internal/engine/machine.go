package engine

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// This file knows what is installed on the machine, apart from any one skill.

// OnMachine returns the programs that the project uses, and those that have their own folder at home.
func (s *Site) OnMachine() []*Runtime {
	return slices.DeleteFunc(s.Versions(s.runtimes, nil), func(r *Runtime) bool {
		return r.IsFormat() || !s.uses(r) && !s.hasUserFolder(r)
	})
}

func (s *Site) hasUserFolder(r *Runtime) bool {
	setup := s.setup(r)
	return slices.ContainsFunc(setup.Sources, func(src *driver.Source) bool {
		dir := files.Parent(src.Dir)
		owner := s.runtimes.folderOwner(filepath.Base(dir))
		isAnothers := dir == setup.Borrowed || owner != nil && !owner.IsVersionOf(r)
		return src.Layer == driver.UserLayer && !isAnothers && s.View.IsFolder(dir)
	})
}

// SkillFolders returns the folders in which a user keeps skills for a runtime: its sources, without those of plugins.
func (s *Site) SkillFolders(r *Runtime) []string {
	return slices.DeleteFunc(s.Sources(r), func(dir string) bool {
		src := s.setup(r).sourceOf(dir)
		return src.Layer == driver.PluginLayer || src.Unowned
	})
}

// DeadLinks returns the links to nothing that a runtime meets in the place of a source, or of a skill in one.
func (s *Site) DeadLinks(r *Runtime) (links []string) {
	var search func(path string, entry files.Entry, shape *driver.Shape, depth int)
	search = func(path string, entry files.Entry, shape *driver.Shape, depth int) {
		if entry.Link && entry.Kind == files.Missing {
			links = append(links, path)
		}
		if entry.Kind != files.Folder || entry.Link && depth > 0 || depth > shape.Depth {
			return
		}
		entries, _ := s.View.List(path)
		main, isSkill := mainOf(shape, entries)
		for _, e := range entries {
			isBundled := isSkill && depth > 0 && e.Name != main
			if !isBundled && !passesOver(shape, e) {
				search(files.Child(path, e.Name), e, shape, depth+1)
			}
		}
	}
	for _, src := range s.setup(r).Sources {
		if src.Remote == nil && src.Inline == nil && src.Exclusion == nil {
			search(src.Dir, s.View.Stat(src.Dir), src.Shape, 0)
		}
	}
	return links
}

// IsCommand reports whether the file is a command, not a skill.
func (v *Verdict) IsCommand() bool { return v.draft.Summary.Command }

// Supplier is the plugin that brings a skill.
type Supplier struct {
	Name      string
	EnabledAt message.Message // the file and line of the setting that turns it on; zero if that is not known
}

// Supplier returns the zero value for a skill that is in no plugin.
func (v *Verdict) Supplier() (plugin Supplier) {
	src := v.draft.Source
	if src == nil || src.Layer != driver.PluginLayer {
		return plugin
	}
	plugin.Name = pluginName(src)
	if at := src.EnabledBy; at.Path != "" {
		plugin.EnabledAt = v.draft.setup.Where(at.Path, at.Span)
	}
	return plugin
}

// IsDecidedBySetting reports whether the verdict's reason cites a setting.
func (v *Verdict) IsDecidedBySetting() bool { return slices.Contains(v.draft.SettingEffects, v.Reason) }

// IsCrowdedOut reports whether the skill is off the listing only because there are too many others.
func (v *Verdict) IsCrowdedOut() bool {
	capacity := v.draft.setup.Capacity
	return capacity != nil && v.draft.turn > capacity.Max || v.resolution != nil && v.resolution.omits(v.draft)
}
