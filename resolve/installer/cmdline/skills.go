package cmdline

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/shell"
	"skillsp/internal/text"
	"skillsp/resolve/installer"
)

// This file reads the words after "skills add". The program ignores whatever it does not know.

var mistakenForSkill = []string{"--skills", "--name"}

func readSkills(words []shell.Word) Line {
	line := Line{Title: installer.Skills.Title, Installer: installer.Skills, Kinds: Local | Address | Shorthand | WithPath, DepthFlag: "--full-depth"}
	takesAll := false
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		values := words
		if next := slices.IndexFunc(words, isFlag); next >= 0 {
			values = words[:next]
		}
		switch word.Text {
		case "-s", "--skill":
			line.Names, words = append(line.Names, line.withoutSource(word, values)...), words[len(values):]
		case "-a", "--agent":
			line.checkAgents(line.withoutSource(word, values))
			words = words[len(values):]
		case "--subagent", "--metadata":
			words = words[len(values):]
		case "--all":
			takesAll = true
		case line.DepthFlag:
			line.FullDepth = true
		case "-l", "--list":
			line.OnlyLists = true
		default:
			switch {
			case isFlag(word):
				line.checkFlag(word)
				if slices.Contains(mistakenForSkill, word.Text) {
					words = words[len(values):]
				}
			case line.Source.Text == "":
				line.Source = word
			case line.Trailing.Text == "":
				line.Trailing = word
			}
		}
	}
	if takesAll || slices.ContainsFunc(line.Names, func(w shell.Word) bool { return w.Text == "*" }) {
		line.Names = nil
	}
	line.checkCommas()
	return line
}

// withoutSource returns the values of a flag, except for a source that follows them by mistake.
func (l *Line) withoutSource(flag shell.Word, values []shell.Word) []shell.Word {
	at := slices.IndexFunc(values, func(w shell.Word) bool { return strings.Contains(w.Text, "/") })
	if at < 1 || l.Source.Text != "" {
		return values
	}
	l.Source = values[at]
	l.Mistakes = append(l.Mistakes, Mistake{Kind: "late source", Span: l.Source.Span, Problem: message.New(
		"%s fails without a source: %s takes all the words after it. Write the source before that flag.", l.Title, flag.Text)})
	return values[:at]
}

func (l *Line) checkFlag(flag shell.Word) {
	name, value, joined := strings.Cut(flag.Text, "=")
	if slices.Contains(mistakenForSkill, name) || name == "--skill" && joined {
		right := strings.TrimSpace("--skill " + value)
		l.Mistakes = append(l.Mistakes, Mistake{"ignored flag", flag.Span, message.New("%s ignores %s, and offers every skill.", l.Title, text.Excerpt(flag.Text)), right})
	}
}

func (l *Line) checkAgents(agents []shell.Word) {
	known := installer.Agents()
	for _, agent := range agents {
		if slices.Contains(known, agent.Text) {
			continue
		}
		// A later version may know more agents, so a name counts only if it is near a known one.
		right := text.Nearest(agent.Text, known)
		for _, name := range known {
			if slices.Contains([]string{agent.Text + "-code", agent.Text + "-cli", "github-" + agent.Text}, name) {
				right = name
			}
		}
		if first, _, several := strings.Cut(agent.Text, ","); several && slices.Contains(known, first) {
			right = withSpaces(agent.Text)
		}
		if right != "" {
			l.Mistakes = append(l.Mistakes, Mistake{"agent", agent.Span, message.New("%s fails: it knows no agent %s.", l.Title, text.Excerpt(agent.Text)), right})
		}
	}
}

func (l *Line) checkCommas() {
	l.Names = slices.DeleteFunc(l.Names, func(name shell.Word) bool {
		isList := strings.Contains(name.Text, ",") && !strings.ContainsAny(name.Text, " {<[")
		if isList {
			problem := message.New("%s does not split names at commas, so it finds no such skill.", l.Title)
			l.Mistakes = append(l.Mistakes, Mistake{"commas", name.Span, problem, withSpaces(name.Text)})
		}
		return isList
	})
}

func withSpaces(list string) string { return strings.TrimSpace(strings.ReplaceAll(list, ",", " ")) }
