package calls

import (
	"slices"
	"strings"

	"skillsp/internal/script"
	"skillsp/internal/shell"
)

// This file finds the script in a command, after the programs that start it.

// launch is a command, split at its script.
type launch struct {
	script    shell.Word
	arguments []shell.Word
	direct    bool // no other program comes first
	asModule  bool // python -m
	getsMore  bool // xargs adds arguments
}

// path returns the script's path as it is written.
func (l launch) path() string {
	if l.asModule {
		return modulePath(l.script.Text)
	}
	return l.script.Text
}

func modulePath(module string) string { return strings.ReplaceAll(module, ".", "/") + ".py" }

// launcher is a program that starts the program or script which follows its own options.
type launcher struct {
	verb     string   // a subcommand that it needs, or ""
	valued   []string // its options that take the next word
	notRuns  []string // its options with which it does not run the script, or runs it elsewhere
	operands int      // how many words of its own follow its options
}

func launcherNamed(name string) (launcher, bool) {
	switch name {
	case "python", "py", "pypy":
		return launcher{valued: []string{"-X", "-W"}, notRuns: []string{"-c", "-"}}, true
	case "bash", "sh", "zsh":
		return launcher{valued: []string{"-o"}, notRuns: []string{"-c", "-n", "-s", "-lc"}}, true
	case "node", "tsx", "ts-node", "bun":
		return launcher{valued: []string{"-r", "--require", "--import", "--loader"}, notRuns: []string{"-c", "--check", "-e", "-p", "--test"}}, true
	case "uv", "poetry", "pdm", "pipenv", "pixi", "conda", "deno":
		valued := []string{"--with", "--with-requirements", "--python", "-p", "--project", "--extra", "--group", "--env-file", "-n", "--name"}
		return launcher{verb: "run", valued: valued, notRuns: []string{"--directory"}}, true
	case "env", "sudo", "nohup", "exec", "npx", "bunx":
		return launcher{valued: []string{"-u"}}, true
	case "xargs":
		return launcher{valued: []string{"-n", "-I", "-P", "-L"}}, true
	case "timeout":
		return launcher{operands: 1}, true
	}
	return launcher{}, false
}

// programName returns the name of a program without its folder and version. A variable or a placeholder for Python,
// such as $PYTHON_BIN, is "python".
func programName(word string) string {
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	if strings.ContainsAny(name, "$<{") && script.LanguageOfName(name) == script.OtherLanguage {
		bare := strings.ToLower(strings.Trim(name, "${}<>"))
		if bare == "py" || strings.Contains(bare, "python") {
			return "python"
		}
	}
	return strings.TrimRight(strings.TrimSuffix(name, ".exe"), "0123456789.")
}

// mayLaunch reports whether a command that starts with a word may run a script.
func mayLaunch(word string) bool {
	_, known := launcherNamed(programName(word))
	return known || strings.ContainsAny(word, "./") || word == "cd" || word == "pushd"
}

// launchOf skips the launchers of a command. The word that remains need not be a script.
func launchOf(words []shell.Word) (launch, bool) {
	l := launch{direct: true}
	for len(words) > 0 {
		name := programName(words[0].Text)
		program, known := launcherNamed(name)
		if !known || l.asModule {
			l.script, l.arguments = words[0], words[1:]
			return l, true
		}
		l.direct = false
		l.getsMore = l.getsMore || name == "xargs"
		words = words[1:]
		switch hasVerb := len(words) > 0 && words[0].Text == "run"; {
		case hasVerb:
			words = words[1:]
		case program.verb != "":
			return launch{}, false
		}
		for len(words) > 0 && !l.asModule && isLaunchersWord(words[0].Text) {
			option := words[0].Text
			words = words[1:]
			switch {
			case slices.Contains(program.notRuns, option):
				return launch{}, false
			case option == "-m":
				l.asModule = true
			case slices.Contains(program.valued, option):
				words = words[min(1, len(words)):]
			}
		}
		words = words[min(program.operands, len(words)):]
	}
	return launch{}, false
}

// isLaunchersWord reports whether a word is an option or an assignment.
func isLaunchersWord(word string) bool {
	return strings.HasPrefix(word, "-") || strings.Contains(word, "=")
}

func isChangeOfFolder(command shell.Call) bool {
	return command.Words[0].Text == "cd" || command.Words[0].Text == "pushd"
}
