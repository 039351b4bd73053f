package shellargs

import (
	"fmt"
	"strings"
	"testing"

	"skillsp/internal/usage"
)

// lineOf splits a text at its spaces. "..." is any words, and a word with "<" is unknown from there on.
func lineOf(text string) usage.Line {
	text, isFragment := strings.CutPrefix(text, "fragment: ")
	line := usage.Line{Complete: !isFragment}
	for field := range strings.FieldsSeq(text) {
		word := usage.Word{Text: field}
		switch known, _, isPartial := strings.Cut(field, "<"); {
		case field == "...":
			word.Kind = usage.AnyWords
		case isPartial && known == "":
			word.Kind = usage.OneValue
		case isPartial:
			word = usage.Word{Kind: usage.OptionWithValue, Text: known}
		}
		line.Words = append(line.Words, word)
	}
	return line
}

func verdict(program *usage.Command, line string) string {
	kinds := map[usage.ProblemKind]string{
		usage.UnknownOption: "unknown", usage.MisplacedOption: "misplaced", usage.UnknownSubcommand: "subcommand",
		usage.BadChoice: "choice", usage.UnexpectedValue: "unexpected", usage.JoinedValue: "joined", usage.SeparateValue: "separate",
	}
	for _, problem := range usage.Check(program, lineOf(line)) {
		return kinds[problem.Kind] + " " + problem.Name
	}
	return ""
}

const (
	arms = `case "$1" in
  -o|--out) out=$2; shift 2 ;;
  --tag=*) shift ;;
  -q) shift ;; # Say less
  *) exit 1 ;;
esac`
	loop = "while [ $# -gt 0 ]; do\n" + arms + "\ndone\n"
)

var scripts = []struct {
	name, src string
	verdicts  map[string]string
}{
	{"loop", loop, map[string]string{
		"-o --x -q": "", "-q --x=1": "unknown --x", "--out=a": "joined --out", "--tag a": "separate --tag", "-q=1": "unexpected -q",
		"-qq": "unknown -qq", "a": "unexpected a", "help": "", "-h": "", "<file> --x": "", "... --x": "", "--x ...": "unknown --x",
		"-o <file> --x": "unknown --x", "--tag=<t> --x": "unknown --x", "--x=<t>": "unknown --x",
		"fragment: a": "", "fragment: -o --out --x": "", "fragment: --x": "unknown --x",
	}},
	{"subcommands", `list() { ` + loop + `}
case "${1:-list}" in list|ls) shift; list "$@" ;; add) add "$2" ;; *) echo "Usage: $0 list|add" ;; esac`, map[string]string{
		"ls -q": "", "add --x": "", "lst": "subcommand lst", "ls --x": "unknown --x", "-q": "misplaced -q", "fragment: -q": "", "<cmd> --x": "",
	}},
	{"command compared after the loop", "cmd=$1\n[ $# -gt 0 ] && shift\n" + loop + "case $cmd in a|b) run ;; *) exit 2 ;; esac",
		map[string]string{"a -q": "", "c -q": "choice c", "a --x": "unknown --x", "c ...": ""}},
	{"main unless sourced", "main() {\n" + loop + "}\nif [[ \"${BASH_SOURCE[0]}\" == \"$0\" ]]; then main \"$@\"; fi",
		map[string]string{"--x": "unknown --x"}},
	{"guard", `if [ $# -eq 0 ] || [ "$1" = --about ]; then about; exit; fi` + "\n" + loop,
		map[string]string{"--about": "", "--x": "unknown --x"}},
	{"choice kept in a variable", `if [ "$1" = old ]; then old=1; fi; if [ "$old" ]; then run; exit; fi` + "\n" + loop,
		map[string]string{"old --x": ""}},
	{"patterns", `for a; do case $a in -[0-9]*|*.md|"-?") ;; --to=json) ;; -v) ;; *) exit 1; esac; done`,
		map[string]string{"-12 a/b.md -? -v": "", "-x": "unknown -x", "a.txt": "unexpected a.txt", "--to=<t>": ""}},
	{"unreadable pattern", `for a; do case $a in -v) ;; $more) ;; *) exit 1; esac; done`, map[string]string{"--x": ""}},
	{"fallthrough", `for a; do case $a in -v) ;; -*) echo ;& *) exit 1; esac; done`, map[string]string{"--x": ""}},
	{"function from elsewhere", `while (($#)); do case $1 in -v) shift ;; *) die "Unknown option: $1" ;; esac; done`,
		map[string]string{"--x": "unknown --x"}},
	{"getopts", `while getopts ":vo:" o; do case $o in v) v=1 ;; o) out=$OPTARG ;; \?) exit 1 ;; esac; done`,
		map[string]string{"-vo -x": "", "-vox": "", "-vx": "unknown -x", "--out": "unknown --out", "a -x": "", "-- -x": ""}},
	{"printing is the work", `case $1 in a) echo a ;; *) echo "Disk usage of $1 is unknown" ;; esac`, map[string]string{"b": ""}},
	{"return that is ignored", `f() { case $1 in a) ;; *) return 1 ;; esac; }; f "$@"; run`, map[string]string{"b": ""}},
}

func TestVerdicts(t *testing.T) {
	for _, script := range scripts {
		forms := []string{script.src, "\uFEFF# \xd6\xd0\xce\xc4\r\n" + strings.ReplaceAll(script.src, "\n", "\r\n")}
		for _, src := range forms {
			program := Read(src)
			for line, want := range script.verdicts {
				if got := verdict(program, line); got != want {
					t.Errorf("%s: %q gives %q, want %q", script.name, line, got, want)
				}
			}
		}
	}
}

func TestOptionsAreKeptButNotCheckedAfterWhatIsNotUnderstood(t *testing.T) {
	for _, before := range []string{
		`source lib.sh`, `set -- $(getopt o: "$@")`, `eval "$x"`, `[ -f "$1" ] && shift`, `shopt -s nocasematch`,
		`[ -n "$OLD" ] && exec old "$@"`, `x=$(f "$1"); if [ "$x" ]; then run; exit; fi`, `m=$1; f() { [ -d "$m" ] && exit 0; }; f`,
		`"cmd_$1"`, `case $1 in *) [ -d "$1" ] && shift ;; esac`,
	} {
		if program := Read(before + "\n" + loop); program == nil || !program.Open || program.Option("--out") == nil {
			t.Errorf("after %s: %+v", before, program)
		}
	}
}

func TestDescription(t *testing.T) {
	src := "# Options:\n#   -o, --out FILE   Where to write\nfolder=$1\nshift\n" + loop
	program := Read(src)
	got, _ := usage.Synopsis("a.sh", []*usage.Command{program})
	for _, option := range program.Options {
		got += fmt.Sprintf("; %s %q", option.Span.In(src), option.Help)
	}
	if want := `a.sh [--out OUT] [--tag TAG] [-q] FOLDER; -o|--out "Where to write"; --tag=* ""; -q "Say less"`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	var choices strings.Builder
	for i := range 12 {
		fmt.Fprintf(&choices, "case ${%d} in a|b|c|d|e) ;; *) exit 1 ;; esac\n", i+1)
	}
	for name, src := range map[string]string{
		"size":        loop + strings.Repeat("\n", 1<<20),
		"depth":       strings.Repeat("{ ", maxDepth) + loop + strings.Repeat(" }", maxDepth),
		"recursion":   `f() { f "$@"; }; f "$@"` + "\n" + loop,
		"patterns":    "case $1 in " + strings.Repeat("-a|", maxPatterns) + "-b) ;; esac\n" + loop,
		"subcommands": choices.String(),
	} {
		if Read(src) != nil {
			t.Errorf("%s: the script is read", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, script := range scripts {
		f.Add(script.src, "list -q --out=a <b> --x")
	}
	f.Fuzz(func(t *testing.T, src, text string) {
		program := Read(src)
		if program == nil {
			return
		}
		line := lineOf(text)
		for _, problem := range usage.Check(program, line) {
			if problem.Word < 0 || problem.Word >= len(line.Words) {
				t.Errorf("%+v is at no word", problem)
			}
		}
		commands := usage.Locate(program, line.Words).Commands
		usage.Synopsis("a.sh", commands)
		for _, option := range commands[len(commands)-1].Options {
			_ = option.Span.In(src)
		}
	})
}
