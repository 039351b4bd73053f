package clickargs_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"skillsp/dev/fixture"
	"skillsp/internal/python"
	"skillsp/internal/usage"
	"skillsp/internal/usage/clickargs"
)

const preamble = `import enum, click, typer
from typing import Annotated, List, Optional, Tuple
AB = ["a", "b"]
class Kind(str, enum.Enum):
    first = "a"
    second = "b"
def stop(ctx, param, value):
    if value:
        ctx.exit()
`

// Each row is the alternatives for one parameter.
var (
	clickOptions = [][]string{
		{`"--name"`, `"--name", "-n", required=True`, `"-n", "--name", required=True, default="x"`, `"--name", prompt=True, required=True`},
		{`"--kind", "-k", type=click.Choice(AB)`, `"--kind", type=click.Choice(("a", "b"), case_sensitive=False), multiple=True`},
		{`"-v", count=True`, `"-v", "--dry-run", is_flag=True`, `"--dry-run/--no-dry-run", "-v/-V"`, `"--dry-run", default=False`},
		{`"--pair", nargs=2`, `"--pair", type=(str, str), required=True`, `"-pair", type=click.Tuple([str, str])`},
		{`"--up", "mode", flag_value="up", required=True`, `"--up", required=True, envvar="UP"`},
		{`"--down", "mode", flag_value="down"`, `"--down", is_flag=True, is_eager=True, callback=stop`},
	}
	clickArguments = [][]string{
		{`"src"`, `"src", required=False`, `"src", default="a"`, `"src", type=click.Choice(AB)`, `"src", nargs=2`},
		{`"rest", nargs=-1`, `"rest", nargs=-1, required=True, type=click.Choice(AB)`},
		{`"dst"`, `"dst", type=click.Choice(AB), required=False`},
	}
	typerParameters = [][]string{
		{`name: str = "x"`, `name = None`, `name: str = typer.Option(..., "--name", "-n")`, `name: Annotated[str, typer.Option()]`,
			`name: str = typer.Option(prompt=True)`, `name: Annotated[Optional[str], typer.Option("-n")] = None`},
		{`kind: Kind = Kind.first`, `kind: Annotated[Kind, typer.Option("--kind", "-k", case_sensitive=False)] = "a"`,
			`kind: Optional[List[Kind]] = None`},
		{`dry_run: bool = False`, `dry_run: bool = typer.Option(False, "--dry-run", "-v")`, `v: int = typer.Option(0, "-v", count=True)`},
		{`pair: Tuple[str, str] = ("a", "b")`, `up: str = typer.Option(envvar="UP")`, `ctx: typer.Context`},
		{`src: str`, `src`, `src: Kind`, `src: str = typer.Argument("a")`, `src: Annotated[str, typer.Argument()] = "a"`,
			`src: Tuple[str, str] = typer.Argument(...)`},
		{`rest: List[str]`, `rest: list[Kind] = typer.Argument(None)`},
	}
	vocabulary = strings.Fields(`a b A x x - -- --name --nam --name=x -n -nx -n=x --kind --kind=c -k -ka -kc -k=a -v -vv -vV -vn -vz -v=
		--dry-run --no-dry-run --dry_run --dry-run=1 --pair -pair --pair=a --up --down -h -1 list list-cmd list_cmd ls sub run-all`)
)

type generator struct {
	*rand.Rand
	strings.Builder
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) some(rows [][]string, oneIn int) (picked []string) {
	for _, row := range rows {
		if g.IntN(oneIn) == 0 {
			picked = append(picked, g.pick(row...))
		}
	}
	return picked
}

func (g *generator) settings(isGroup bool) string {
	settings := g.pick("", "", `context_settings={"help_option_names": ["-h"]}`, "no_args_is_help=True", `help="Text."`)
	if isGroup && g.IntN(4) == 0 {
		return "invoke_without_command=True"
	}
	return settings
}

func (g *generator) clickFunction(maker, name string) {
	isGroup := strings.Contains(maker, "group")
	fmt.Fprintf(g, "@%s%s)\n", maker, g.settings(isGroup))
	oneIn := 2
	if isGroup {
		oneIn = 6
	}
	for _, option := range g.some(clickOptions, oneIn) {
		fmt.Fprintf(g, "@click.option(%s)\n", option)
	}
	for _, argument := range g.some(clickArguments, oneIn) {
		if !isGroup || !strings.Contains(argument, "required=False") && !strings.Contains(argument, "default") {
			fmt.Fprintf(g, "@click.argument(%s)\n", argument)
		}
	}
	fmt.Fprintf(g, "def %s(**values): pass\n", name)
}

func (g *generator) click() {
	if g.IntN(2) == 0 {
		g.clickFunction("click.command(", "app")
		return
	}
	g.clickFunction("click.group(", "app")
	g.clickFunction(g.pick("app.command(", `app.command("ls", `), "list_cmd")
	if g.IntN(2) == 0 {
		g.clickFunction("click.group(", "inner")
		g.clickFunction("inner.command(", "Run_all")
		g.WriteString(g.pick("app.add_command(inner)\n", "app.add_command(inner, 'sub')\n"))
	}
}

func (g *generator) typerFunction(decorator, name string, rows [][]string) {
	parameters := strings.Join(g.some(rows, 2), ", ")
	if parameters != "" {
		parameters = "*, " + parameters
	}
	fmt.Fprintf(g, "%s\ndef %s(%s): pass\n", decorator, name, parameters)
}

func (g *generator) typer() {
	if g.IntN(6) == 0 {
		g.typerFunction("", "main", typerParameters)
		g.WriteString("def app(): typer.run(main)\n")
		return
	}
	fmt.Fprintf(g, "app = typer.Typer(%s)\n", g.settings(true))
	g.typerFunction(g.pick("@app.command()", `@app.command("ls")`, "@app.command('ls')\n@app.command()"), "list_cmd", typerParameters)
	if g.IntN(3) == 0 {
		g.typerFunction("@app.callback("+g.settings(true)+")", "main", typerParameters[:3])
	}
	if g.IntN(3) == 0 {
		g.WriteString("inner = typer.Typer(name='inner')\n" + g.pick("app.add_typer(inner)\n", "app.add_typer(inner, name='sub')\n"))
		g.typerFunction("@inner.command("+g.settings(false)+")", "Run_all", typerParameters)
	}
}

// line returns words that are right, or nearly so.
func (g *generator) line(c *usage.Command) []string {
	words := []string{}
	for c != nil {
		for _, argument := range slices.Concat(c.Options, c.Positionals) {
			if argument.Ends || !argument.Required && g.IntN(2) == 0 {
				continue
			}
			if name := g.pick(argument.Names...); name[0] == '-' {
				words = append(words, name)
			}
			words = append(words, slices.Repeat([]string{g.pick("a", "b")}, min(argument.Max, 2))...)
		}
		if c.Subcommands == nil {
			break
		}
		c = c.Subcommands[g.IntN(len(c.Subcommands))]
		words = append(words, g.pick(c.Names...))
	}
	for range g.IntN(3) {
		at := g.IntN(len(words) + 1)
		added := []string{g.pick(vocabulary...)}[:min(1, g.IntN(4))]
		words = slices.Replace(words, at, min(len(words), at+g.IntN(2)), added...)
	}
	return words
}

type script struct {
	Source  string
	Lines   [][]string
	program *usage.Command
}

func accepted(t *testing.T, scripts []script) (results [][]bool) {
	t.Helper()
	program := fixture.Program(t, "python3")
	if exec.CommandContext(t.Context(), program, "-I", "-c", "import click, typer").Run() != nil && os.Getenv("CI") == "" {
		t.Skip("click or typer is not installed")
	}
	cmd := exec.CommandContext(t.Context(), program, "-I", "testdata/run.py")
	cmd.Env = []string{"LC_ALL=C.UTF-8", "UP=x"}
	fixture.AskJSON(t, cmd, scripts, &results)
	return results
}

func TestAgreesWithClickAndTyper(t *testing.T) {
	count := 160
	if testing.Short() {
		count = 20
	}
	var scripts []script
	for seed := range uint64(count) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
		if seed%3 == 0 {
			g.typer()
		} else {
			g.click()
		}
		body := g.String() + "if __name__ == '__main__':\n    app()\n"
		s := script{Source: preamble + body}
		s.program = clickargs.Read(python.Parse(s.Source))
		if s.program == nil || s.program.Open {
			t.Fatalf("this script is not read:\n%s", body)
		}
		for range 15 {
			s.Lines = append(s.Lines, g.line(s.program))
		}
		scripts = append(scripts, s)
	}
	right, wrong, found := 0, 0, 0
	for i, results := range accepted(t, scripts) {
		for j, isAccepted := range results {
			s := scripts[i]
			line := lineOf(s.Lines[j]...)
			problems := usage.Check(s.program, line)
			if !isAccepted {
				wrong++
				found += min(1, len(problems))
				continue
			}
			right++
			problems = append(problems, usage.Check(s.program, usage.Line{Words: line.Words})...)
			if len(problems) > 0 {
				t.Errorf("%q is accepted, but has the problem %+v:\n%s", s.Lines[j], problems[0], s.Source[len(preamble):])
			}
		}
	}
	t.Logf("%d lines are accepted; %d of %d mistakes are found", right, found, wrong)
	if right < wrong/3 || found < wrong*8/10 {
		t.Errorf("only %d lines are accepted, and %d of %d mistakes are found", right, found, wrong)
	}
}
