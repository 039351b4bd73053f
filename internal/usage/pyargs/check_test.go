package pyargs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/python"
	"skillsp/internal/usage"
	"skillsp/internal/usage/pyargs"
)

// lineOf splits a text into words, in which "_" is a space. It knows <placeholders> and "...". A line in backticks is a
// fragment.
func lineOf(text string) usage.Line {
	line := usage.Line{Complete: !strings.HasPrefix(text, "`")}
	for field := range strings.FieldsSeq(strings.Trim(text, "`")) {
		word := usage.Word{Text: strings.ReplaceAll(field, "_", " ")}
		switch before, _, hasPlaceholder := strings.Cut(field, "<"); {
		case field == "...":
			word.Kind = usage.AnyWords
		case hasPlaceholder && strings.HasSuffix(before, "="):
			word = usage.Word{Kind: usage.OptionWithValue, Text: before}
		case hasPlaceholder:
			word.Kind = usage.OneValue
		}
		line.Words = append(line.Words, word)
	}
	return line
}

func show(line usage.Line) string {
	var words []string
	for _, word := range line.Words {
		words = append(words, word.Text)
	}
	return fmt.Sprintf("%q (complete: %v)", words, line.Complete)
}

func describe(problems []usage.Problem) string {
	kinds := strings.Fields("unknown misplaced ambiguous subcommand choice no-value surplus missing one-of no-subcommand conflict")
	var all []string
	for _, p := range problems {
		parts := []string{kinds[p.Kind], p.Name}
		for _, argument := range p.Arguments {
			parts = append(parts, "("+argument.Name()+")")
		}
		if len(p.Owner) > 1 {
			parts = append(parts, "of", p.Owner[len(p.Owner)-1].Names[0])
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	return strings.Join(all, "; ")
}

const box = `import argparse
parser = argparse.ArgumentParser(description="Keeps mail.")
parser.add_argument("--account", help="whose mail, 100%% (default: %(default)s)", default="me")
parser.add_argument("--version", action="version", version="1")
parser.add_argument("--debug", action="store_true", help=argparse.SUPPRESS)
commands = parser.add_subparsers(required=True, dest="command")
listing = commands.add_parser("list", aliases=["ls"], help="show mail")
listing.add_argument("-f", "--format", choices=["json", "csv"])
listing.add_argument("--force", "-F", action="store_true")
listing.add_argument("-q", action="store_true")
listing.add_argument("--tags", nargs="+", metavar="TAG")
listing.add_argument("state", nargs="?", choices=["read", "unread"])
move = commands.add_parser("move")
move.add_argument("--target", required=True)
move.add_argument("--days", type=int, choices=[-1, 7])
how = move.add_mutually_exclusive_group(required=True)
how.add_argument("--copy", action="store_true")
how.add_argument("--link", action="store_true")
move.add_argument("source")
run = commands.add_parser("run")
run.add_argument("rest", nargs=argparse.REMAINDER)
parser.parse_args()
`

func TestOneProblemForEachCause(t *testing.T) {
	program := pyargs.Read(python.Parse(box))
	closed := pyargs.Read(python.Parse(strings.Replace(box, "argparse.REMAINDER", `"*"`, 1)))
	for _, test := range [][2]string{
		{"--acc me ls -qFfjson --tags a b -- read", ""},
		{"move --target=-_x --days -1 --copy a", ""},
		{"list --bogus x y", "unknown --bogus"},
		{"list --bogus=1 --other -qz", "unknown --bogus; unknown --other; unknown -qz"},
		{"--bogus x list --format xml", "unknown --bogus; choice xml (--format)"},
		{"move --traget done --copy a", "unknown --traget"},
		{"move --target <dir> --bogus=<x> --copy <source>", "unknown --bogus"},
		{"list --account me", "misplaced --account"},
		{"list --days 7", "misplaced --days of move"},
		{"--format json list", "misplaced --format of list"},
		{"list --for json", "ambiguous --for (--format) (--force)"},
		{"purge --all", "subcommand purge"},
		{"list new", "choice new (state)"},
		{"list -fxml", "choice xml (--format)"},
		{"list --format=<format> <state>", ""},
		{"move --target a --days 07 --link b", ""},
		{"move --target a --days 8 --link b", "choice 8 (--days)"},
		{"move --target --copy a", "no-value --target (--target)"},
		{"move --target -x --copy a", "no-value --target (--target)"},
		{"list --force=yes", "surplus --force (--force)"},
		{"move --copy a b c", "surplus b"},
		{"move --copy", "missing (source) (--target)"},
		{"move --target a b", "one-of (--copy) (--link)"},
		{"move --target a --copy --link b", "conflict --link (--copy) (--link)"},
		{"--account me", "no-subcommand"},
		{"move --bogus --help", ""},
		{"move -h", ""},
		{"purge --version", ""},
		{"move ...", ""},
		{"move --target ...", ""},
		{"move ... --bogus x --days 8", "unknown --bogus; choice 8 (--days)"},
		{"move ... --format json", "misplaced --format of list"},
		{"move ... -- --bogus", ""},
		{"... --days 7 --account me", ""},
		{"<command> --days 7", ""},
		{"<command> --account me", "misplaced --account"},
		{"`move --target`", ""},
		{"`move --copy --link`", ""},
		{"`--days 7`", ""},
		{"`--days 8 --bogus`", "choice 8 (--days); unknown --bogus"},
		{"`--days 7 move`", "misplaced --days of move"},
		{"`--account me purge`", "subcommand purge"},
	} {
		if got := describe(usage.Check(closed, lineOf(test[0]))); got != test[1] {
			t.Errorf("%s: got %q, want %q", test[0], got, test[1])
		}
	}
	for _, test := range [][2]string{
		{"run --bogus", ""},
		{"<command> --bogus", ""},
		{"`--bogus`", ""},
		{"--bogus run", "unknown --bogus"},
		{"list --bogus", "unknown --bogus"},
	} {
		if got := describe(usage.Check(program, lineOf(test[0]))); got != test[1] {
			t.Errorf("with an open subcommand, %s: got %q, want %q", test[0], got, test[1])
		}
	}
}

func TestLocate(t *testing.T) {
	program := pyargs.Read(python.Parse(box))
	for _, test := range [][2]string{
		{"", ""},
		{"--acc", "--account! used --account"},
		{"--account list", "used --account"},
		{"--account=me --bogus ls", "list state"},
		{"list -qf", "list --format! used -q --format"},
		{"list -fjson", "list state used --format"},
		{"list --tags a", "list --tags used --tags"},
		{"list --tags a --", "list state! used --tags"},
		{"list read", "list"},
		{"move --days -1", "move source used --days"},
		{"move --target --copy", "move source used --target --copy"},
	} {
		place := usage.Locate(program, lineOf(test[0]).Words)
		var parts []string
		for _, command := range place.Commands[1:] {
			parts = append(parts, command.Names[0])
		}
		if place.Argument != nil {
			parts = append(parts, place.Argument.Name()+map[bool]string{true: "!"}[place.OnlyValue])
		}
		if place.Used != nil {
			parts = append(parts, "used")
		}
		for _, option := range place.Used {
			parts = append(parts, option.Name())
		}
		if got := strings.Join(parts, " "); got != test[1] {
			t.Errorf("%s: got %q, want %q", test[0], got, test[1])
		}
	}
}

func TestSynopsis(t *testing.T) {
	program := pyargs.Read(python.Parse(box))
	for words, want := range map[string]string{
		"":     "box.py «[--account ACCOUNT]» «{list,move,run} ...»",
		"ls":   "box.py list «[--format {json,csv}]» «[--force]» «[-q]» «[--tags TAG [TAG ...]]» «[{read,unread}]»",
		"move": "box.py move «--target TARGET» «[--days {-1,7}]» «[--copy]» «[--link]» «source»",
	} {
		line, parts := usage.Synopsis("box.py", usage.Locate(program, lineOf(words).Words).Commands)
		for _, part := range slices.Backward(parts) {
			span := part.Span
			line = line[:span.Start] + "«" + line[span.Start:span.End] + "»" + line[span.End:]
		}
		if line != want {
			t.Errorf("got  %s\nwant %s", line, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(box, "--acc me ls -qFfjson --tags a b -- read")
	f.Add(box, "`move ... --days=<n> --bogus <x>`")
	f.Fuzz(func(t *testing.T, script, text string) {
		program := pyargs.Read(python.Parse(script))
		if program == nil {
			return
		}
		line := lineOf(text)
		for _, problem := range usage.Check(program, line) {
			if problem.Word < -1 || problem.Word >= len(line.Words) || problem.Commands[0] != program {
				t.Errorf("%+v is not in the line", problem)
			}
			if problem.Word < 0 && !line.Complete {
				t.Errorf("%+v is missing from a fragment", problem)
			}
		}
		usage.Synopsis("script.py", usage.Locate(program, line.Words).Commands)
	})
}
