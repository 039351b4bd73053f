package quoting

import (
	"slices"
	"strings"

	"skillsp/internal/memo"
)

// role writes a path into the text of a value, as the program that uses the value reads it.
type role func(at place, path string) (spelling, bool)

var (
	// A server is started without a shell.
	servers     = memo.Regexp(`(?i)^\.?(?:mcp|lsp)(?:_?servers|\.json)?$`)
	commandKeys = memo.Regexp(`^(?:command|cmd|bash|run|scripts|\w+Helper|awsAuthRefresh|awsCredentialExport)$`)
	ruleKeys    = memo.Regexp(`(?i)^(?:allow|ask|deny|if|allowed|.*tools)$`)
	shellOption = memo.Regexp(`^-[a-z]*c$`)
)

// roleOf decides what a string is from the keys above it.
func roleOf(fileName string, way []step) role {
	last := len(way) - 1
	if last == 0 {
		return asText
	}
	key, parent := way[last].key, way[last-1]
	items := parent.node.Elements()
	inServer := servers().MatchString(fileName) || slices.ContainsFunc(way[:last], func(s step) bool { return servers().MatchString(s.key) })
	index := slices.Index(items, way[last].node)
	switch {
	case ruleKeys().MatchString(key), index >= 0 && ruleKeys().MatchString(parent.key):
		return asRule
	case index > 0 && shellOption().MatchString(items[index-1].Str()) && strings.HasSuffix(programOf(way), "sh"):
		return asCommand
	case index >= 0 && slices.Contains([]string{"args", "command", "notify"}, parent.key):
		return asArgument
	case key == "command" && (inServer || parent.node.Get("args") != nil):
		return asArgument
	case key == "powershell", key == "command" && parent.node.Get("shell").Str() == "powershell":
		return inPowerShell
	case commandKeys().MatchString(key), parent.key == "bash", parent.key == "scripts" && fileName == "package.json":
		return asCommand
	default:
		return asText
	}
}

// programOf returns the program that gets the list of arguments at the end of a way.
func programOf(way []step) string {
	list := way[len(way)-2]
	if list.key == "args" {
		return way[len(way)-3].node.Get("command").Str()
	}
	return list.node.Elements()[0].Str()
}

func asArgument(_ place, path string) (spelling, bool) { return spelling{new: path}, true }

func asCommand(at place, path string) (spelling, bool) { return inShell(at, path), true }

// asText is for a value that is a path, or a prompt.
func asText(at place, path string) (spelling, bool) {
	if !at.hasOtherWords() && !strings.ContainsAny(at.before, "`@(\"'") && !strings.HasPrefix(at.before, "!{") {
		return asArgument(at, path)
	}
	return inMarkdown(at, path)
}

var openRule = memo.Regexp(`(\w+)\(((?:[^()]|\([^()]*\))*)$`)

// asRule is for permission rules. One for a command has to match it as it is now written.
func asRule(at place, path string) (spelling, bool) {
	rule := openRule().FindStringSubmatch(at.before)
	endsRule := strings.Count(path, "(") != strings.Count(path, ")")
	switch {
	case rule == nil:
		return asText(at, path)
	case rule[1] != "Bash" && !strings.Contains(strings.ToLower(rule[1]), "shell"):
		return spelling{new: path}, !endsRule && !strings.ContainsAny(path, `*?[]\`)
	}
	// In Bash(scripts/*) the closing quote would have to be within the wildcard.
	midWord := strings.HasSuffix(path, "/") && strings.HasPrefix(at.after, "*")
	return inShell(place{rule[2], at.after}, path), !midWord && !endsRule && !strings.Contains(path, "*")
}
