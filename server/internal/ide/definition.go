package ide

import (
	"slices"

	"skillsp/analysis/paths"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Definition returns the file, heading, skill or parameter that is meant at an offset.
func Definition(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	target, _ := find(snapshot, path, offset, func(f features) []finder[paths.Target] { return f.definition })
	return target, target.Path != ""
}

func referredFile(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	if p, ok := pageAt(snapshot, path); ok {
		if ref, ok := p.referenceAt(offset); ok {
			if target, ok := p.follow(ref); ok {
				return target, true
			}
			return paths.Target{}, true
		}
	}
	return paths.Target{}, false
}

func mentionedSkill(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	m, ok := mentionAt(snapshot, path, offset)
	if ok && snapshot.View.IsFile(m.winner.Path) {
		return declaration(snapshot, m.winner.Path), true
	}
	return paths.Target{}, ok
}

// namedPart leads from a path in a part to its file.
func namedPart(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	m, ok := partMentionAt(snapshot, path, offset)
	if !ok || m.path == "" {
		return paths.Target{}, false
	}
	if s, ok := skillIn(snapshot, m.path); ok {
		return declaration(snapshot, s.Path), true
	}
	if snapshot.View.IsFile(m.path) {
		return paths.Target{Path: m.path}, true
	}
	return paths.Target{Path: firstIn(snapshot, m.path, path)}, true
}

// skillIn returns the skill of which a path is the file or the folder.
func skillIn(snapshot *workspace.Snapshot, path string) (*resolve.Skill, bool) {
	if snapshot.View.IsFolder(path) {
		path = files.Child(path, skill.FileName)
	}
	if !snapshot.View.IsFile(path) {
		return nil, false
	}
	return snapshot.Skill(path)
}

// firstIn returns the file that stands for a folder, which editors cannot open:
// a manifest, else the first skill, command or subagent. It returns "" if there is none.
func firstIn(snapshot *workspace.Snapshot, dir, except string) string {
	children := func(dir string) (paths []string) {
		entries, _ := snapshot.View.List(dir)
		for _, e := range entries {
			paths = append(paths, files.Child(dir, e.Name))
		}
		return paths
	}
	paths := children(dir)
	for _, child := range paths {
		paths = append(paths, children(child)...)
	}
	for _, wanted := range []workspace.Kind{workspace.ManifestFile, workspace.SkillFile, workspace.CommandFile, workspace.SubagentFile} {
		for _, path := range paths {
			if path != except && slices.Contains(slices.Collect(snapshot.Kinds(path)), wanted) {
				return path
			}
		}
	}
	return ""
}

func declaredParameter(snapshot *workspace.Snapshot, path string, offset int) (paths.Target, bool) {
	ps, u, ok := parameterAt(snapshot, path, offset)
	if ok {
		if p, ok := ps.named(u.name); ok {
			return paths.Target{Path: ps.declared.Path, Span: p.Span}, true
		}
	}
	return paths.Target{}, ok
}

// declaration returns where a skill file gives its name.
func declaration(snapshot *workspace.Snapshot, path string) paths.Target {
	return paths.Target{Path: path, Span: resolve.Document(snapshot.View.Read(path)).ValueSpan("name")}
}
