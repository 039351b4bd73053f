package nodeargs

import (
	"strings"
	"testing"

	"skillsp/internal/usage"
)

const (
	imports = "import { parseArgs } from 'node:util'\n"
	options = `{ out: { type: "string", short: "o" }, 'dry-run': { type: "boolean" } }`
	call    = "parseArgs({ options: " + options + " })"
)

var closed = []string{
	imports + call,
	"\uFEFF#!/usr/bin/env node\r\nconst { format, parseArgs } = require('util');\r\n" + call,
	"import * as u from 'util'; u." + call,
	"const util = require('node:util'); util." + call,
	"require('node:util')." + call,
	"const { parseArgs: read } = await import('node:util'); read({ options: " + options + " })",
	"import { parseArgs as read } from 'node:util'; read({ strict: true, options: " + options + " })",
	imports + "const options: Options = " + options + " as const\nconst args = process.argv.slice(2)\nparseArgs({ args, options })",
	imports + "const argv = process.argv.slice(2); parseArgs({ args: argv, options: " + options + " })",
	imports + "if (process.argv[1] === self) " + call,
	imports + "try { " + call + " } catch (e) { console.error(e); process.exit(2) }",
	imports + "async function main() { " + call + " }\nmain().catch((e) => { process.exitCode = 1 })",
}

func TestClosed(t *testing.T) {
	for _, src := range closed {
		program := Read(src)
		if program == nil || program.Open {
			t.Errorf("%s\ngives %+v", src, program)
			continue
		}
		synopsis, _ := usage.Synopsis("a", []*usage.Command{program})
		if synopsis != "a [--out OUT] [--dry-run]" || program.Option("-o").Span.In(src) != "out" {
			t.Errorf("%s\ngives %s", src, synopsis)
		}
	}
}

func TestOpen(t *testing.T) {
	for _, src := range []string{
		"parseArgs({ strict: false })",
		"parseArgs({ allowPositionals: maybe })",
		"parseArgs({ ...more })",
		"parseArgs({ options: { ...more } })",
		"parseArgs({ options: { [name]: { type: 'string' } } })",
		"parseArgs({ options: { a: { type } } })",
		"parseArgs({ args: process.argv.slice(3) })",
		"const args = process.argv.slice(2); args.shift(); parseArgs({ args })",
		"const options = {}; options.a = b; parseArgs({ options })",
		"const options = {}\n  .with(more); parseArgs({ options })",
		"function read(argv) { parseArgs({ args: argv }) }; read(process.argv.slice(2))",
		"if (process.argv.includes('--old')) old(); else " + call,
		"const { argv } = process; if (argv[2]) old(); else " + call,
		call + "; " + call,
		"try { " + call + " } catch { warn() }",
		"try { " + call + " } catch (e) { if (e.fatal) throw e }",
		"function read() { return " + call + " }\nconst load = () => read()\ntry { load() } catch {}",
		"async function read() { return " + call + " }\nawait read().catch(() => ({}))",
		call + "; <p>it's</p>",
	} {
		if program := Read(imports + src); program == nil || !program.Open {
			t.Errorf("%s\ngives %+v", src, program)
		}
	}
}

func TestOtherFunctionsOfTheSameName(t *testing.T) {
	for _, src := range []string{
		"function parseArgs() {}; " + call,
		"import { parseArgs } from './util'; " + call,
		"import util from 'other'; util." + call,
		imports + "// " + call,
		imports + call + strings.Repeat(" ", maxSize),
	} {
		if Read(src) != nil {
			t.Errorf("%.200s\nis read", src)
		}
	}
}

func TestUnknownWordsAndFragments(t *testing.T) {
	program := Read(imports + call)
	out, unknown := usage.Word{Text: "--out"}, usage.Word{Text: "--x"}
	for i, c := range []struct {
		words []usage.Word
		want  int
	}{
		{[]usage.Word{out}, 0},
		{[]usage.Word{{Text: "a"}}, 0},
		{[]usage.Word{out, {Kind: usage.AnyWords}, unknown}, 0},
		{[]usage.Word{out, {Kind: usage.OneValue}, unknown}, 1},
		{[]usage.Word{{Kind: usage.OptionWithValue, Text: "--out="}, unknown, {Text: "-y"}}, 2},
	} {
		if problems := usage.Check(program, usage.Line{Words: c.words}); len(problems) != c.want {
			t.Errorf("line %d gives %+v", i, problems)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, src := range closed {
		f.Add(src, "-oa")
	}
	f.Fuzz(func(_ *testing.T, src, word string) {
		program := Read(src)
		if program == nil {
			return
		}
		usage.Check(program, usage.Line{Words: []usage.Word{{Text: word}}, Complete: true})
		usage.Synopsis("a", []*usage.Command{program})
		for _, option := range program.Options {
			_ = option.Span.In(src)
		}
	})
}
