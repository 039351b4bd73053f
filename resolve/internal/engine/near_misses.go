package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
)

// This file finds the skills that are in almost the right folder, such as ~/.agent/skill, and the folder that
// each was meant for. Only explanations use it: another program may well read such a folder.

// nearMissBases returns the folders in which runtimes have their own, the innermost first.
func (s *Site) nearMissBases() []string {
	bases := folders.ProjectChain(s.machine)
	slices.Reverse(bases)
	if home := s.machine.Home(); home != "" {
		bases = append(bases, files.Child(home, ".config"), home)
	}
	return bases
}

func (s *Site) isHomeBase(base string) bool {
	return base == s.machine.Home() || base == s.machine.Home(".config")
}

var separators = strings.NewReplacer(".", "", "-", "", "_", "", " ", "")

// resembles reports whether a folder's name is a word, apart from letter case, punctuation and one typo.
func resembles(name, word string) bool {
	name, word = separators.Replace(strings.ToLower(name)), separators.Replace(word)
	return name == word || text.Nearest(name, []string{word}) != ""
}

// resembledBy returns the runtime whose own folder, or whose name, a folder's name resembles, or nil.
func (all Runtimes) resembledBy(name string) *Runtime {
	for _, r := range all {
		if r.model.Folder != "" && (resembles(name, r.model.Folder) || !r.IsFormat() && resembles(name, r.Name)) {
			return r
		}
	}
	return nil
}

// MeantFor returns the runtime for which a skill seems to be installed, although no runtime scans its folder.
// That is the open format if the folder's name suggests no one program. For any other file it returns nil.
func (s *Site) MeantFor(path string) *Runtime {
	r, _ := s.nearMiss(path)
	return r
}

func (s *Site) nearMiss(path string) (meant *Runtime, base string) {
	for _, base := range s.nearMissBases() {
		rel, below := files.Below(base, path)
		if !below || !isMain(path) {
			continue
		}
		if r := s.meantBy(strings.Split(rel, "/"), s.isHomeBase(base)); r != nil && !s.isFoundOrKept(path) {
			return r, base
		}
	}
	return nil, ""
}

// meantBy is MeantFor, by the names on the way from a project or a home folder to a SKILL.md.
func (s *Site) meantBy(names []string, atHome bool) *Runtime {
	const withOneFolder, withTwoFolders = 3, 4 // as in .claude/NAME/SKILL.md and .claude/skill/NAME/SKILL.md
	r, isHidden := s.runtimes.resembledBy(names[0]), names[0][0] == '.'
	hasSkills := len(names) == withTwoFolders && resembles(names[1], "skills")
	isShared := len(names) == withOneFolder && resembles(names[0], "skills") && (atHome || isHidden)
	switch {
	case r != nil && (hasSkills || isHidden && len(names) == withOneFolder):
		return r
	case isShared, hasSkills && atHome && isHidden:
		return s.runtimes[slices.IndexFunc(s.runtimes, (*Runtime).IsFormat)]
	default:
		return nil
	}
}

// isFoundOrKept reports whether a file is in a source, a store or a plugin.
func (s *Site) isFoundOrKept(path string) bool {
	store, _ := s.storeOf(path)
	return store != nil || s.sourceOwner(path) != nil || s.PluginsAt(path) != nil
}

// NearMisses returns the skill files for which MeantFor returns a runtime.
func (s *Site) NearMisses() (paths []string) {
	for _, base := range s.nearMissBases() {
		for _, name := range s.machine.NamesIn(base) {
			isLikely := s.runtimes.resembledBy(name) != nil || resembles(name, "skills")
			if !isLikely && name[0] != '.' {
				continue
			}
			top := files.Child(base, name)
			if isLikely {
				paths = append(paths, s.mainsIn(top)...)
			}
			for _, inner := range s.machine.NamesIn(top) {
				if resembles(inner, "skills") {
					paths = append(paths, s.mainsIn(files.Child(top, inner))...)
				}
			}
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return s.MeantFor(path) == nil })
}

// mainsIn returns the SKILL.md of each folder in dir.
func (s *Site) mainsIn(dir string) (paths []string) {
	for _, folder := range s.machine.NamesIn(dir) {
		names := s.machine.NamesIn(files.Child(dir, folder))
		if i := slices.IndexFunc(names, isMain); i >= 0 {
			paths = append(paths, filepath.Join(dir, folder, names[i]))
		}
	}
	return paths
}

// Destination returns the folder to which a skill has to move for a runtime to find it. It returns "" unless the
// skill is in another runtime's folder, or in one that MeantFor knows.
func (s *Site) Destination(r *Runtime, path string) string {
	meant, base := s.nearMiss(path)
	if meant == nil {
		src := s.foreignSource(r, path)
		if src == nil {
			return ""
		}
		meant, base = r, s.Launch
		if src.Layer == driver.UserLayer {
			base = s.machine.Home()
		}
	}
	if dir := s.ownSource(meant, base); r == meant || s.setup(r).sourcesAt[dir] != nil {
		return dir
	}
	return s.ownSource(r, base)
}

// foreignSource returns the source that contains a file, if only other runtimes have it and it is no plugin's.
func (s *Site) foreignSource(r *Runtime, path string) *driver.Source {
	owner := s.sourceOwner(path)
	if store, _ := s.storeOf(path); store != nil || owner == nil || !r.Scans() || s.setup(r).sourceOf(path) != nil {
		return nil
	}
	if src := s.setup(owner).sourceOf(path); src.Layer != driver.PluginLayer {
		return src
	}
	return nil
}

// ownSource returns a runtime's own folder of skills in a project or at home, or "" if it has none.
func (s *Site) ownSource(r *Runtime, base string) string {
	switch {
	case r.IsFormat() && s.isHomeBase(base):
		return s.machine.Home(r.model.Folder, "skills")
	case r.IsFormat():
		return filepath.Join(base, r.model.Folder, "skills")
	case !r.Scans():
		return ""
	case !s.isHomeBase(base):
		return filepath.Join(base, r.Source())
	}
	for _, src := range slices.Backward(s.setup(r).Sources) {
		owner := s.runtimes.folderOwner(folders.KnownAt(src.Dir).Folder)
		isOwn := owner == nil || owner.IsVersionOf(r)
		if isOwn && src.Layer == driver.UserLayer && !src.Shape.Commands && src.Named == (driver.Place{}) {
			return src.Dir
		}
	}
	return ""
}
