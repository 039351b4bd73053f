package claudecode

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/git"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// This file finds the install commands that cannot work with any names: those that Claude Code does not have, and
// those that give a repository where a plugin's name or a marketplace is needed.

// The groups are a command that does not exist, one that takes a name, one that takes a marketplace, and the argument.
var sourceLine = memo.Regexp(`(?m)(?:^[ \t>$]*|` + "`" + `|&& )(?:((?:/|claude /?)plugins? add|claude (?:skills? (?:add|install)|(?:install|add)-(?:skill|plugin)))|` +
	`((?:/|claude /?)plugins? install)|((?:/|claude /?)plugins? marketplace add)) +(?:--(?:scope +\w+|[a-z-]+) +)?([\w.~/:@-]+)(?:[\s` + "`" + `]|$)`)

func formNotes(s *driver.Setup, path, src string) (notes []driver.Note) {
	if !strings.Contains(src, "claude ") && !strings.Contains(src, "/plugin") {
		return nil
	}
	root := cmp.Or(s.View.GitRoot(files.Parent(path)), s.Project)
	remotes := git.Remotes(s.View, root)
	for _, at := range sourceLine().FindAllStringSubmatchIndex(src, driver.MaxSameKind) {
		group := func(n int) text.Span { return text.Span{Start: max(0, at[2*n]), End: max(0, at[2*n+1])} }
		argument := group(4).In(src)
		repository, _, _ := strings.Cut(argument, "/tree/")
		isRemote := slices.Contains(remotes, git.OwnerAndName(repository))
		isLocal := isLocalPath(argument) && (s.View.IsFolder(filepath.Join(root, argument)) || hasRepositoryName(remotes, argument))
		note := driver.Note{Rule: rule.InstallCommand, Path: path, Impact: driver.Alters}
		switch {
		case !group(1).Empty() && (isRemote || isLocal || hasRepositoryName(remotes, argument) || isEntry(s, root, filepath.Base(argument))):
			note.Span, note.Effect = group(1), message.New("install nothing")
			note.Cause = message.New("it has no command %s", text.Quote(strings.TrimPrefix(note.Span.In(src), "claude ")))
			if isEntry(s, root, argument) && strings.Contains(argument, "@") {
				note.Advice = message.New("Write plugin install.")
			}
		case !group(2).Empty() && (isRemote && !strings.Contains(argument, "@") || isLocal):
			note.Span, note.Effect = group(4), message.New("refuse this command")
			note.Cause = message.New("plugin install takes the name of a marketplace's entry, not a repository or a folder")
		case !group(3).Empty() && isRemote && repository == argument && !isLocalPath(argument) && !hasMarketplace(s, root):
			note.Span, note.Effect = group(4), message.New("refuse this command")
			note.Cause = message.New("the repository has no %s/%s", pluginFolder, marketplaceName)
			note.Advice = message.New("Add that file.")
		default:
			continue
		}
		if note.Advice.IsZero() {
			note.Advice = workingInstall(s, root)
		}
		note.Mistake = "form " + group(1).In(src) + group(2).In(src)
		note.Shared = root + note.Mistake
		notes = append(notes, note)
	}
	return notes
}

func isLocalPath(argument string) bool {
	return strings.ContainsAny(argument[:min(1, len(argument))], "./~")
}

func hasRepositoryName(remotes []string, path string) bool {
	return slices.ContainsFunc(remotes, func(remote string) bool { return strings.EqualFold(filepath.Base(remote), filepath.Base(path)) })
}

// isEntry reports whether a word is NAME or NAME@MARKETPLACE for a plugin that the repository lists.
func isEntry(s *driver.Setup, root, word string) bool {
	name, _, _ := strings.Cut(word, "@")
	return hasMarketplace(s, root) && marketplaceAt(s, root).entries[name] != nil
}

func hasMarketplace(s *driver.Setup, dir string) bool {
	return s.View.Exists(filepath.Join(dir, pluginFolder, marketplaceName))
}

// workingInstall says how users can install from a repository as it is.
func workingInstall(s *driver.Setup, root string) message.Message {
	switch {
	case hasMarketplace(s, root):
		m, plugin := marketplaceAt(s, root), "NAME"
		if len(m.plugins) == 1 {
			plugin = m.plugins[0].entry.Get("name").Str()
		}
		return message.New("Tell users to run /plugin marketplace add with this repository, and then /plugin install %s@%s.", plugin, m.name())
	case s.View.IsFolder(files.Child(root, pluginFolder)):
		return message.New("Add a %s, or tell users to clone the repository into ~/.claude/skills.", marketplaceName)
	default:
		return message.New("Tell users to copy the skill's folder into ~/.claude/skills.")
	}
}
