// Package publish prepares what leaves the author's machine: an archive, or a
// catalog's index. It returns bytes and reasons, and writes nothing.
package publish

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// bundle is the files of a skill that are published.
type bundle struct {
	members  []archive.Member // sorted by name
	leftOut  []string         // a folder ends in "/"
	refusals []string         // sentences
}

var litter = []string{
	".git", "node_modules", "__pycache__", ".cache", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".venv", ".DS_Store", "Thumbs.db",
}

// isPrivate reports whether a name is that of a repository, a secret or a cache.
func isPrivate(name string) bool {
	extension := filepath.Ext(name)
	isSample := extension == ".example" || extension == ".sample" || extension == ".template"
	return slices.Contains(litter, name) || extension == ".pyc" || name == ".env" || strings.HasPrefix(name, ".env.") && !isSample
}

// gather walks a skill's folder. It passes over the file that is being written.
func gather(view *files.View, dir, output string) bundle {
	var b bundle
	top := view.Real(dir)
	kept, omitted := map[string]string{}, map[string]bool{}
	visited := 0
	walker := files.Walker{View: view}
	walker.Way = func(at string) files.Way {
		switch rel, inside := files.Below(top, view.Real(at)); {
		case !files.Within(dir, at) || at == dir:
			return files.Usual
		case !inside || isPrivate(filepath.Base(at)) || slices.ContainsFunc(strings.Split(rel, "/"), isPrivate) || visited > archive.MaxEntries:
			return files.Never
		default:
			return files.Linked
		}
	}
	walker.Visit = func(at string, notIgnored []files.Entry, err error) {
		prefix := strings.TrimPrefix(files.Show(dir, at)+"/", "./")
		if delete(omitted, prefix); err != nil {
			b.refusals = append(b.refusals, prefix+" cannot be read: "+err.Error()+".")
		}
		all, _ := view.List(at)
		visited += len(all)
		for _, e := range all {
			path, name := files.Child(at, e.Name), prefix+e.Name
			_, wanted := files.Find(notIgnored, e.Name)
			wanted = wanted && !isPrivate(e.Name)
			switch {
			case view.Real(path) == output:
			case wanted && !files.Within(top, view.Real(path)):
				b.refusals = append(b.refusals, name+" is a symbolic link that leaves the skill. Put a copy in its place.")
			case e.Kind == files.Folder:
				omitted[name+"/"] = true // unless the walk enters it
			case !wanted:
				omitted[name] = true
			case e.Kind != files.Regular:
				b.refusals = append(b.refusals, name+" is not a regular file, or is a link to nothing. Remove it.")
			case strings.Contains(name, `\`):
				b.refusals = append(b.refusals, name+" has a backslash, which others take for a folder. Rename it.")
			default:
				kept[name] = path
			}
		}
	}
	if walker.Walk(dir); visited > archive.MaxEntries {
		b.refusals = append(b.refusals, "The skill has more than "+text.Number(archive.MaxEntries)+" files and folders.")
	}
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		// A link must not carry out what is left out under its own name.
		if target, _ := files.Below(top, view.Real(kept[name])); kept[target] == "" {
			omitted[name] = true
		} else {
			b.members = append(b.members, archive.Member{Name: name, Path: kept[name]})
		}
	}
	b.leftOut = slices.Sorted(maps.Keys(omitted))
	return b
}

func (b bundle) omits(name string) bool {
	return slices.ContainsFunc(b.leftOut, func(out string) bool {
		return name == out || strings.HasSuffix(out, "/") && strings.HasPrefix(name+"/", out)
	})
}

// lostReferences returns, as sentences, the references to files that are left
// out, and the links to files outside the skill.
func (b bundle) lostReferences(s *resolve.Skill) (leftOut, outside []string) {
	view := s.Site.View
	seen, queue := map[string]bool{s.Path: true}, []string{s.Path}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, ref := range skill.Of(view.Read(from)).Body().References {
			target, ok := analysis.Follow(s, from, ref)
			isLink := ref.Form == skill.InLink
			if !ok || ref.Label || !isLink && (from != s.Path || !view.IsFile(target.Path)) || ref.Form.IsCall() && !files.Within(s.Dir, target.Path) {
				continue
			}
			switch name, inside := files.Below(s.Dir, target.Path); {
			case inside && b.omits(name):
				leftOut = append(leftOut, s.Site.Where(from, ref.Span)+" refers to "+name+", which is left out. Remove the reference, or the reason for leaving it out.")
			case !inside && isLink:
				outside = append(outside, s.Site.Where(from, ref.Span)+" links to "+ref.Path+", which lies outside the skill. Copy it into the skill, or link to its address.")
			case inside && !seen[target.Path] && skill.IsMarkdown(name):
				seen[target.Path], queue = true, append(queue, target.Path)
			}
		}
	}
	return leftOut, outside
}
