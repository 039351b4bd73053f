package pyargs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/python"
	"skillsp/internal/usage"
	"skillsp/internal/usage/pyargs"
)

const (
	start = "import argparse, contextlib, os, sys\np = argparse.ArgumentParser()\np.add_argument('--known')\n"
	// unknown stands for any code outside the file.
	unknown = "from operator import methodcaller as unknown\n"
	never   = "os.environ.get('NEVER SET')"
)

// forms are the middle of a script, a line that it accepts, and a line that is found wrong, unless the script hides that.
// A script that does not parse its command line itself does so at the end.
var forms = [][3]string{
	{"for s in 'a b'.split():\n  p.add_argument(f'--{s}-' + s.upper())", "--b-B 1", "--c-C 1"},
	{"for k, v in {'a': 'count', 'b': 'store'}.items():\n  p.add_argument('--%s' % k, action=v)", "--a --b 1", "--a --b"},
	{"for s in 'abc'.split('b'):\n  p.add_argument('--' + s)\n  break", "--a 1", "--c 1"},
	{"s = p.add_subparsers()\ns.add_parser('a')\nfor c in s.choices.values():\n  c.add_argument('--x')", "a --x 1", "a --y 1"},
	{"def make():\n  global q\n  q = argparse.ArgumentParser(parents=[p], add_help=False)\nmake()\nq.parse_args()", "--known 1", "--x"},
	{"s = p.add_subparsers()\ndef command(f):\n  s.add_parser('a')\n  return f\n@command\ndef a(): pass", "a", "b"},
	{"p.parse_args([])\np.add_argument('--x')\np.parse_args()", "--x 1", "--y 1"},
	{"p.parse_args()\np.add_argument('--x')\nprint(sys.argv)", "", "--x 1"},
	{"p.prog = os.path.basename(sys.argv[0])\np.set_defaults(parser=p)", "", "--x"},
	{"p.add_argument('x')\nif len(sys.argv) < 2:\n  sys.exit(0)", "", "--known 1"},
	{"p.add_argument('x')\nif not sys.argv[1:]:\n  sys.exit(0)", "", "--known 1"},
	{"def main():\n  if " + never + ":\n    return\n  p.add_argument('--x', required=True)\n  p.parse_args()\nmain()", "--x 1", "--known 1"},

	// One fact is unknown.
	{"if " + never + ":\n  p.add_argument('--x', required=True)", "", "--y"},
	{"def add():\n  if not " + never + ":\n    return\n  p.add_argument('--x', required=True)\nadd()", "", "--y"},
	{"try:\n  import missing\n  p.add_argument('--x', required=True)\nexcept ImportError:\n  pass", "", "--y"},
	{"p.add_argument('--x', required=bool(" + never + "))", "", "--y"},
	{"r = True\nif not " + never + ":\n  r = False\np.add_argument('--x', required=r)", "", "--y"},
	{"p.add_argument('--x', type=str.lower, choices=['a'])", "--x A", "--y"},
	{"p.add_argument('--x', choices='abc')", "--x b", "--y"},
	{"c = ['a']\np.add_argument('--x', choices=c)\nc += ['b']", "--x b", "--x c"},
	{"c = ['a']\np.add_argument('--x', choices=c)\nunknown('append', 'b')(c)", "--x b", "--y"},
	{"c = {'a': 1}\nclass C:\n  def __init__(self): c['b'] = 2\nC()\np.add_argument('--x', choices=c)", "--x b", "--y"},
	{"c = [['a']]\nc[len('')].append('b')\np.add_argument('--x', choices=c[0])", "--x b", "--y"},
	{"s = p.add_subparsers()\nunknown('add_argument', '--x')(s.add_parser('a'))\ns.add_parser('b')", "a --x 1", "b --x 1"},

	// The whole command line is open.
	{"unknown('add_argument', '--x')(p)", "--x 1"},
	{"unknown('add_argument', '--x')(p.add_argument_group())", "--x 1"},
	{"unknown('add_parser', 'b')(p.add_subparsers())", "b"},
	{"list(map(p.add_argument, ['--x']))", "--x 1"},
	{"list(map(lambda name: p.add_argument(name), ['--x']))", "--x 1"},
	{"class C:\n  def add(self): p.add_argument('--x')\nC().add()", "--x 1"},
	{"later = map(lambda n: q.add_argument(n), ['--x'])\nq = p\nlist(later)", "--x 1"},
	{"q = argparse.ArgumentParser() if " + never + " else p\nq.add_argument('--x')", "--x 1"},
	{"s = p.add_subparsers()\ns.choices['b'] = s.add_parser('a')", "b"},
	{"p.add_argument('--x', required=True).required = False", ""},
	{"p.add_argument('--' + os.path.basename('x'))", "--x 1"},
	{"for name in os.path.split('x/y'):\n  p.add_argument('--' + name)", "--y 1"},
	{"import json\np.add_argument('--x', **json.loads('{\"nargs\": 2}'))", "--x 1 2"},
	{"if " + never + ":\n  p.add_argument('x')", ""},
	{"p.add_argument('rest', nargs=argparse.REMAINDER)", "a --x"},
	{"class A(argparse.Action):\n  def __call__(*_): sys.exit(0)\np.add_argument('--x', action=A, nargs=0)\np.add_argument('y')", "--x"},
	{"p.parse_known_args()", "--x"},
	{"p = argparse.ArgumentParser(prefix_chars='+')\np.add_argument('+x')\np.add_argument('y')", "+x 1 -y"},
	{"p = argparse.ArgumentParser(conflict_handler='resolve')\np.add_argument('-x')\np.add_argument('-x', action='count')", "-x"},
	{"class P(argparse.ArgumentParser):\n  def error(*_): sys.exit(0)\np = P()\np.add_argument('--known')", "--x"},
	{"p.error = lambda _: sys.exit(0)", "--x"},
	{"sys.argv = sys.argv[:1]", "--x"},
	{"del sys.argv[1]", "--x"},
	{"from sys import argv\nargv.pop()", "--x"},
	{"if '--x' in sys.argv:\n  sys.exit(0)", "--x"},
	{"if len(sys.argv) == 2:\n  sys.exit(0)", "--x"},
	{"if 1 < len(sys.argv) < 3:\n  sys.exit(0)", "--x"},
	{"p.parse_args(sys.argv[2:])", "--x"},
	{"p.parse_args([a for a in sys.argv[1:] if a != '--x'])", "--x"},
	{"try:\n  p.parse_args()\nexcept SystemExit:\n  pass", "--x"},
	{"def main():\n  p.parse_args()\ntry:\n  main()\nexcept:\n  pass", "--x"},
	{"with contextlib.suppress(SystemExit):\n  p.parse_args()", "--x"},
	{"q = argparse.ArgumentParser()\nq.add_argument('--x')\nif " + never + ":\n  p.parse_args()\nelse:\n  q.parse_args()", "--x 1"},
	{"def main():\n  p.parse_args()", "--x"},
}

func scriptOf(middle string) string {
	if !strings.Contains(middle, ".parse_") {
		middle += "\np.parse_args()"
	}
	return unknown + start + middle
}

func TestForms(t *testing.T) {
	var trials []trial
	for _, form := range forms {
		script := scriptOf(form[0])
		lines := [][]string{strings.Fields(form[1]), strings.Fields(form[2])}
		trials = append(trials, trial{script, lines, true})
		program := pyargs.Read(python.Parse(script))
		switch {
		case program == nil:
			t.Errorf("not read:\n%s", form[0])
		case usage.Check(program, literal(lines[0])) != nil:
			t.Errorf("%q is rejected by:\n%s", form[1], form[0])
		case form[2] != "" && usage.Check(program, literal(lines[1])) == nil:
			t.Errorf("%q is accepted by:\n%s", form[2], form[0])
		}
	}
	for i, verdicts := range askPython(t, trials) {
		if verdicts[0] == 'r' || forms[i][2] != "" && verdicts[1] != 'r' {
			t.Errorf("Python says %s to %q and:\n%s", verdicts, trials[i].Lines, forms[i][0])
		}
	}
}

func TestNoParserForTheCommandLine(t *testing.T) {
	for _, script := range []string{
		"import sys\nprint(sys.argv)",
		start,
		start + "p.parse_args(['--known', '1'])",
		"import optparse  # not argparse\np = optparse.OptionParser()\np.add_option('--x')\np.parse_args()",
	} {
		if program := pyargs.Read(python.Parse(script)); program != nil {
			t.Errorf("got %+v from:\n%s", program, script)
		}
	}
}

func TestOpenCommandKeepsItsOptions(t *testing.T) {
	for _, script := range []string{
		start + "p.parse_known_args()",
		start + "import cli\ncli.run(p)",
		start + "class App:\n  def run(self): p.parse_args()\nApp().run()",
		start + "p.parse_args()\nx = = 1",
		"import cli\np = cli.make_parser()\np.add_argument('--known')\np.parse_args()",
		"import argparse\np = argparse.ArgumentParser(fromfile_prefix_chars='@')\np.add_argument('--known')\np.parse_args()",
	} {
		if program := pyargs.Read(python.Parse(script)); program == nil || !program.Open || program.Option("--kn=1") == nil {
			t.Errorf("got %+v from:\n%s", program, script)
		}
	}
}

func TestHelpAndPlaces(t *testing.T) {
	program := pyargs.Read(python.Parse(box))
	account, list := program.Option("--account"), program.Subcommand("ls")
	got := []string{program.Help, account.Help, box[account.Span.Start:account.Span.End], list.Help, box[list.Span.Start:list.Span.End]}
	want := []string{"Keeps mail.", "whose mail, 100% (default: me)", `"--account"`, "show mail", `"list"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLimits(t *testing.T) {
	var calls strings.Builder
	for i := range 60 {
		fmt.Fprintf(&calls, "def f%d():\n  f%d()\n  f%[2]d()\n", i, i+1)
	}
	for name, middle := range map[string]string{
		"calls":       calls.String() + "f0()",
		"recursion":   "def f(q):\n  f(q)\nf(p)",
		"text":        "s = '--x'\n" + strings.Repeat("s = s + s\n", 60) + "p.add_argument(s)",
		"list":        "s = ['x']\n" + strings.Repeat("s = s + s\n", 60) + "for n in s: p.add_argument(n)",
		"parents":     strings.Repeat("p = argparse.ArgumentParser(parents=[p, p])\n", 60),
		"subcommands": "q = p\n" + strings.Repeat("q = q.add_subparsers().add_parser('a')\n", 60),
		"loops":       "r = range(100)\n[p.add_argument('x') for a in r for b in r for c in r for d in r for e in r]",
	} {
		if !isOpen(pyargs.Read(python.Parse(scriptOf(middle)))) {
			t.Errorf("%s: read completely", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, form := range forms {
		f.Add(scriptOf(form[0]))
	}
	g := &generator{Rand: rand.New(rand.NewPCG(3, 4))}
	for range 10 {
		f.Add(g.script(g.plan(1)))
	}
	f.Fuzz(func(t *testing.T, script string) {
		pending := []*usage.Command{pyargs.Read(python.Parse(script))}
		for ; len(pending) > 0 && pending[0] != nil; pending = append(pending[1:], pending[0].Subcommands...) {
			for _, argument := range slices.Concat(pending[0].Options, pending[0].Positionals) {
				if len(argument.Names) == 0 || argument.Min > argument.Max || argument.Span.End > len(script) {
					t.Errorf("got %+v", argument)
				}
			}
		}
	})
}
