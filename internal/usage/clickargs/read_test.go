package clickargs_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"skillsp/internal/python"
	"skillsp/internal/usage"
	"skillsp/internal/usage/clickargs"
)

func lineOf(words ...string) usage.Line {
	line := usage.Line{Complete: true}
	for _, text := range words {
		kind := map[string]usage.WordKind{"<value>": usage.OneValue, "...": usage.AnyWords}[text]
		line.Words = append(line.Words, usage.Word{Kind: kind, Text: text})
	}
	return line
}

const clickScript = `import click, sys
FORMATS = {"csv": 1, "json": 2}
verbose = click.option("-v", is_flag=True)

@click.group()
@click.version_option("1.0")
@verbose
def cli(v):
    """Keeps
    notes.

    More."""

@cli.command()
@click.option("--format", type=click.Choice(sorted(FORMATS)), help="How to print.")
@click.argument("folder")
@click.pass_context
def show_cmd(ctx, format, folder):
    cli = FORMATS[format]
    print(cli, sys.argv[0], f"{' '.join(sys.argv)}")

def main():
    cli(obj={})

if __name__ == "__main__":
    main()
`

const typerScript = `from typing import Annotated, Literal
import typer as t
app = t.Typer(add_completion=False)
Level = Annotated[Literal["low", "high"] | None, t.Option("--level", help="How much.")]

@app.command()
def show(folder: str, level: Level = None, Dry_run: bool = False):
    "Shows a folder."

app()
`

func TestDescription(t *testing.T) {
	program := clickargs.Read(python.Parse(clickScript))
	sub := program.Subcommands[0]
	synopsis, _ := usage.Synopsis("x", []*usage.Command{program, sub})
	got := fmt.Sprint(synopsis, sub.Names, program.Help, sub.Options[0].Help, sub.Span.In(clickScript))
	if want := "x show [--format {csv,json}] folder[show show-cmd]Keeps notes.How to print.show_cmd"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	program = clickargs.Read(python.Parse(typerScript))
	synopsis, _ = usage.Synopsis("x", []*usage.Command{program})
	got = fmt.Sprint(synopsis, program.Options[1].Names, program.Help, program.Options[0].Help)
	if want := "x [--level {low,high}] [--Dry-run] folder[--Dry-run --no-Dry-run --dry-run --no-dry-run]Shows a folder.How much."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestProblems(t *testing.T) {
	program := clickargs.Read(python.Parse(clickScript))
	for words, want := range map[string][]usage.ProblemKind{
		"":                           nil,
		"-v":                         {usage.MissingSubcommand},
		"--version":                  nil,
		"show_cmd a":                 {usage.UnknownSubcommand},
		"show":                       {usage.MissingArgument},
		"show a b":                   {usage.UnexpectedValue},
		"show a -v":                  {usage.MisplacedOption},
		"--format csv show a":        {usage.MisplacedOption},
		"show --form csv a":          {usage.UnknownOption},
		"show a --format":            {usage.MissingValue},
		"show --format=xml":          {usage.BadChoice, usage.MissingArgument},
		"show --format <value> ...":  nil,
		"show ... --bad":             {usage.UnknownOption},
		"<value> --format csv":       nil,
		"... --format csv":           nil,
		"fragment --format csv":      nil,
		"fragment show --format":     nil,
		"fragment show --format xml": {usage.BadChoice},
	} {
		rest, isFragment := strings.CutPrefix(words, "fragment")
		line := lineOf(strings.Fields(rest)...)
		line.Complete = !isFragment
		var got []usage.ProblemKind
		for _, problem := range usage.Check(program, line) {
			got = append(got, problem.Kind)
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q has the problems %v, not %v", words, got, want)
		}
	}
}

func TestSaysNothingAboutWhatItCannotRead(t *testing.T) {
	const before = "def main():"
	for _, c := range []struct{ script, old, new, words string }{
		{clickScript, "@click.pass_context", "@common_options", "show a --bad"},
		{clickScript, "@click.pass_context", "@common_options", "bad"},
		{clickScript, "group()", "group(cls=Lazy)", "bad"},
		{clickScript, "group()", "group(chain=True)", "show a show b"},
		{clickScript, "command()", "command(NAME)", "bad"},
		{clickScript, "command()", "command(context_settings={'ignore_unknown_options': True})", "show --bad"},
		{clickScript, "command()", "command(**settings)", "show a --bad"},
		{clickScript, `"--format",`, `*names,`, "show a --bad"},
		{clickScript, `"folder"`, `"folder", type=Point`, "show a b"},
		{clickScript, `"folder"`, `"folder", envvar="F"`, "show"},
		{clickScript, `help=`, `is_flag=False, flag_value="csv", help=`, "show a --format"},
		{clickScript, `help=`, `callback=describe, help=`, "show --format csv"},
		{clickScript, `"-v"`, `"+v"`, "show a --bad"},
		{clickScript, "obj={}", "default_map=load()", "show"},
		{clickScript, "    main()", "    other()", "bad"},
		{clickScript, "    cli = FORMATS[format]", "    global cli; cli = 1", "bad"},
		{clickScript, before, "register(cli)\n" + before, "bad"},
		{clickScript, before, "cli.add_command(imported)\n" + before, "bad"},
		{clickScript, before, "if extra: cli.add_command(show_cmd, 'bad')\n" + before, "bad a"},
		{clickScript, before, "show_cmd.params.append(more)\n" + before, "show a --bad"},
		{clickScript, before, "sys.argv.remove('bad')\n" + before, "bad"},
		{clickScript, before, "from plugins import *\n" + before, "bad"},
		{clickScript, before, "click.Group.get_command = fuzzy\n" + before, "bad"},
		{clickScript, before, "def load(ctx): ctx.default_map = {}\n" + before, "show"},
		{clickScript, before, "FORMATS['xml'] = 3\n" + before, "show a --format xml"},
		{clickScript, before, "FORMATS.update(xml=3)\n" + before, "show a --format xml"},
		{clickScript, before, "extend(FORMATS)\n" + before, "show a --format xml"},
		{typerScript, "def show", "@retry\ndef show", "a --bad"},
		{typerScript, "level: Level", "level: Imported", "a --bad"},
		{typerScript, "= False", "= IMPORTED", "a --bad"},
		{typerScript, "\napp()", "\napp.add_typer(imported, name='b')\napp()", "b --bad"},
		{typerScript, "\napp()", "\napp.command('b')(other)\napp()", "b --bad"},
	} {
		line := lineOf(strings.Fields(c.words)...)
		if usage.Check(clickargs.Read(python.Parse(c.script)), line) == nil {
			t.Errorf("%q is right without %q", c.words, c.new)
		}
		changed := clickargs.Read(python.Parse(strings.Replace(c.script, c.old, c.new, 1)))
		if changed == nil || usage.Check(changed, line) != nil {
			t.Errorf("with %q, the script is not read or %q is wrong", c.new, c.words)
		}
	}
}

func TestScriptWithoutCommands(t *testing.T) {
	for _, src := range []string{"import click\nclick.echo('a')", "from . import click\n@click.command()\ndef f(): pass\nf()"} {
		if clickargs.Read(python.Parse(src)) != nil {
			t.Errorf("%q has a command", src)
		}
	}
}

func TestGroupThatContainsItself(t *testing.T) {
	var src strings.Builder
	src.WriteString(clickScript)
	for i := range 50 {
		fmt.Fprintf(&src, "cli.add_command(cli, 'a%d')\n", i)
	}
	if !clickargs.Read(python.Parse(src.String())).Open {
		t.Error("an endless tree of commands is not open")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clickScript, "-v show --format=csv a")
	f.Add(typerScript, "a --level low")
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	g.click()
	g.typer()
	f.Add(preamble+g.String()+"app()", "ls -vn a -- b")
	f.Fuzz(func(_ *testing.T, src, words string) {
		if program := clickargs.Read(python.Parse(src)); program != nil {
			line := lineOf(strings.Fields(words)...)
			usage.Check(program, line)
			usage.Synopsis("x", usage.Locate(program, line.Words).Commands)
		}
	})
}
