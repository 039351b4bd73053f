package shellargs_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"skillsp/dev/fixture"
	"skillsp/internal/usage"
	"skillsp/internal/usage/shellargs"
)

// generator writes scripts that call "work" once they have accepted their arguments. No loop of theirs is endless.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// rarely returns one of the choices, or mostly nothing.
func (g generator) rarely(choices ...string) string {
	if g.IntN(5) > 0 {
		return ""
	}
	return g.pick(choices...) + "\n"
}

func (g generator) refusal() string {
	return g.pick(`echo "no" >&2; exit 2`, `die "$1"`, `usage`, `usage 1`, `echo "Unknown option" && exit 1`, `return 1`)
}

func (g generator) shiftingLoop() string {
	head := g.pick(`while [ $# -gt 0 ]`, `while [[ "$#" -ne 0 ]]`, `while (( $# ))`, `while test -n "${1:-}"`, `until [ -z "$1" ]`)
	before, subject, after, shift := "", `"$1"`, "", "shift"
	switch g.IntN(4) {
	case 0:
		after, shift = "shift\n", ":"
	case 1:
		before, subject, shift = "key=$1; shift\n", "$key", ":"
	}
	value := g.pick("shift || exit 1", `[ $# -ge 1 ] || die value; shift`, `if [ "${1:-}" = a ]; then shift; fi`)
	var arms strings.Builder
	fmt.Fprintf(&arms, "-q|--quiet) %[1]s ;;\n-o|--out) %[1]s; %[2]s ;;\n", shift, value)
	for range 4 {
		arms.WriteString(g.rarely("--tag=*) "+shift+" ;;", "--out=*) "+shift+" ;;", "--) "+shift+"; break ;;", "--now) work; exit ;;",
			"add|'a b') "+shift+" ;;", "-[0-9]) "+shift+" ;;", "--now) shift; continue ;;", "--tag) set -- ; break ;;"))
	}
	keep := g.pick(shift, "break", `[ -z "${file:-}" ] || die two; file=1; `+shift, `echo "Unknown option"; `+shift)
	last := g.pick("*) "+g.refusal(), "*) "+g.refusal(), "-*) "+g.refusal()+" ;;\n*) "+keep, "--*) "+g.refusal()+" ;;\n*) "+keep, "*) "+keep)
	return head + "; do\n" + before + "case " + subject + " in\n" + arms.String() + last + " ;;\nesac\n" + after + "done\n"
}

func (g generator) parser(depth int) string {
	switch n := g.IntN(10); {
	case n < 4:
		return g.shiftingLoop()
	case n == 4:
		return g.pick(`for a in "$@"`, "for a", `for a in "${@:2}"`) + "; do case $a in -q|--tag=*) ;; " +
			g.rarely("--now) work; exit 0 ;;", "--out) shift ;;", "--) break ;;") + g.pick("*) ", "-*) ") + g.refusal() + " ;; esac; done\n"
	case n == 5:
		return "while getopts " + g.pick("qo:", ":qo:", "o:q1", "qo:-:") + " o; do case $o in q) ;; o|-) ;; " +
			g.pick("*) ", `\?) `, "?) ", ":) ") + g.refusal() + " ;; esac; done\n" + g.rarely("shift $((OPTIND-1))")
	case depth > 1:
		return ""
	case n == 6:
		name := fmt.Sprint("f", g.Uint32())
		return name + "() {\n" + g.parser(depth+1) + ":\n}\n" + name + g.pick(` "$@"`, ` "$@"`, ` "${@:2}"`, ` "$@" || true`, " -q") + "\n"
	}
	before, subject := "", g.pick(`"$1"`, "${1:-list}", `"$2"`)
	if g.IntN(2) == 0 {
		before, subject = "cmd=${1:-}\n"+g.pick("", "shift || true\n")+g.rarely("cmd=list", g.shiftingLoop()), `"$cmd"`
	}
	return before + "case " + subject + " in\nlist|ls) " + g.pick("", "shift || true\n") + g.parser(depth+1) + g.rarely("work; exit") +
		";;\nadd) ;;\n" + g.rarely("-*) ;;") + g.pick("*) "+g.refusal(), "*) "+g.refusal(), `*) echo "Usage: a" `, "b) ") + ";;\nesac\n"
}

func (g generator) script() string {
	body := g.rarely(`[ $# -eq 0 ] && usage`, `if [ "$1" = --now ]; then work; exit; fi`, "file=$1; shift || true", `[ "$1" = a ] && shift`,
		`[[ $1 == -* ]] && shift`, `case $1 in add) v=1 ;; esac; if [ "$v" ]; then work; exit; fi`,
		`if [ -z "$2" ]; then work; exit; fi`, `n=$#; if ((n == 1)); then work; exit; fi`) +
		g.parser(0) + g.rarely(g.parser(0)) + "work\n"
	return g.rarely("set -e") + "die() { echo \"$1\" >&2; exit 1; }\nusage() { echo 'Usage: a'; exit \"${1:-0}\"; }\n" +
		"main() {\n" + body + "}\nmain \"$@\"\n"
}

func (g generator) line() (words []string) {
	for range 1 + g.IntN(4) {
		words = append(words, g.pick("-q", "--quiet", "-o", "--out", "--out=a", "--tag", "--tag=a", "--now", "--", "-", "-1", "-qo",
			"-x", "--x", "a", "a b", "b", "add", "list", "list", "ls", ""))
	}
	return words
}

func TestAgreesWithBash(t *testing.T) {
	bash, dir := fixture.Program(t, "bash"), t.TempDir()
	g := generator{rand.New(rand.NewPCG(1, 2))}
	count := 150
	if testing.Short() {
		count = 50
	}
	type call struct {
		src     string
		program *usage.Command
		words   []string
	}
	var calls []call
	var driver strings.Builder
	driver.WriteString("work() { printf W >&3; }\nexec 3>&1 >/dev/null 2>&1\n")
	for i := range count {
		src := g.script()
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), []byte(src), 0o600); err != nil {
			t.Fatal(err)
		}
		program := shellargs.Read(src)
		for range 8 {
			words := g.line()
			calls = append(calls, call{src, program, words})
			fmt.Fprintf(&driver, "(. ./%d '%s'); echo $? >&3\n", i, strings.Join(words, "' '"))
		}
	}
	cmd := exec.CommandContext(t.Context(), bash)
	cmd.Dir, cmd.Env, cmd.Stdin = dir, []string{"HOME=" + dir}, strings.NewReader(driver.String())
	out, err := cmd.Output()
	results := strings.Fields(string(out))
	if err != nil || len(results) != len(calls) {
		t.Fatalf("%d results for %d calls: %v", len(results), len(calls), err)
	}
	rejected, found := 0, 0
	for i, c := range calls {
		line := usage.Line{Complete: true}
		for _, word := range c.words {
			line.Words = append(line.Words, usage.Word{Text: word})
		}
		problems := usage.Check(c.program, line)
		if results[i] != "W0" {
			rejected++
			found += len(problems)
		} else if problems != nil {
			t.Fatalf("Bash accepts %q, but there is %+v:\n%s", c.words, problems, c.src)
		}
	}
	t.Logf("%d calls, %d rejected by Bash, %d of those found", len(calls), rejected, found)
	if found*10 < rejected*6 {
		t.Error("too few are found")
	}
}
