// Package nodeargs reads the command line of a JavaScript or TypeScript program that uses parseArgs of node:util. It
// runs nothing, and knows nothing about skills.
package nodeargs

import (
	"slices"
	"strings"

	"skillsp/internal/javascript"
	"skillsp/internal/usage"
)

// Limits on one source.
const (
	maxSize    = 512 << 10
	maxOptions = 500
)

// Read returns what a program accepts, or nil if it does not call parseArgs. The result shares no memory with src.
func Read(src string) *usage.Command {
	if len(src) > maxSize || !strings.Contains(src, "parseArgs") {
		return nil
	}
	tokens, complete := javascript.Scan(src)
	r := reader{source: newSource(tokens), command: &usage.Command{Dialect: usage.NodeParseArgs}}
	uses := r.usesOfParseArgs()
	first := slices.IndexFunc(uses, func(i int) bool { return tokens.Has(i+1, "(") })
	if first < 0 {
		return nil
	}
	call := uses[first]
	r.command.Span = tokens[call].Span
	if arguments := tokens.Inside(call + 1).Split(); len(arguments) > 0 {
		r.settings(arguments[0])
	}
	r.require(complete && len(uses) == 1 && r.looksAtArgv() == r.passedArgv && !r.survivesErrorAt(call))
	return r.command
}

type reader struct {
	source
	command    *usage.Command
	passedArgv int // 1 if the call itself names process.argv
}

// require makes the command open unless a condition holds.
func (r *reader) require(condition bool) { r.command.Open = r.command.Open || !condition }

func (r *reader) settings(object javascript.Tokens) {
	settings := r.properties(object)
	negative := false
	for _, setting := range settings {
		switch setting.key.Text {
		case "args":
			args := r.resolve(setting.value)
			r.require(len(args) == 8 && args.Has(0, "process", ".", "argv", ".", "slice", "(") && args[6].Text == "2")
			r.passedArgv = 1
		case "strict":
			r.require(r.isTrue(setting.value))
		case "allowNegative":
			negative = r.isTrue(setting.value)
		case "allowPositionals":
			if r.isTrue(setting.value) {
				r.command.Positionals = []*usage.Argument{{Names: []string{"ARG"}, Max: usage.Unlimited, Span: setting.key.Span}}
			}
		case "options":
			for _, option := range r.properties(setting.value) {
				r.option(option)
			}
		}
	}
	if negative {
		r.addNegations()
	}
}

func (r *reader) option(p property) {
	option := &usage.Argument{Names: []string{"--" + p.key.Text}, Span: p.key.Span}
	for _, field := range r.properties(p.value) {
		value := field.value[0]
		isString := len(field.value) == 1 && value.Kind == javascript.String
		switch field.key.Text {
		case "type":
			r.require(isString)
			if value.Text == "string" {
				option.Min, option.Max = 1, 1
			}
		case "short":
			r.require(isString)
			option.Names = append(option.Names, "-"+value.Text)
		case "default":
			option.HasDefault = true
		case "multiple":
			option.Repeatable = true
		case "description", "help": // Node ignores these, and programs use them for their help
			if isString {
				option.Help = strings.Clone(value.Text)
			}
		}
	}
	if len([]rune(p.key.Text)) == 1 && !slices.Contains(option.Names, "-"+p.key.Text) {
		option.Names = append(option.Names, "-"+p.key.Text) // Node takes an unknown letter for a long name
	}
	r.command.Options = append(r.command.Options, option)
}

func (r *reader) addNegations() {
	for _, option := range r.command.Options {
		if option.Max == 0 {
			negation := &usage.Argument{Names: []string{"--no" + option.Names[0][1:]}, Span: option.Span}
			r.command.Options = append(r.command.Options, negation)
		}
	}
}

func (r *reader) isTrue(value javascript.Tokens) bool {
	r.require(len(value) == 1 && value[0].Is("true", "false"))
	return value.Has(0, "true")
}

type property struct {
	key   javascript.Token
	value javascript.Tokens // not empty
}

// properties returns the plain properties of an object literal, or of a constant that holds one.
func (r *reader) properties(object javascript.Tokens) (all []property) {
	object = r.resolve(object)
	if !object.Has(0, "{") || object[0].Length != len(object)-1 {
		r.require(false)
		return nil
	}
	for _, item := range object.Inside(0).Split() {
		key := item[0]
		isRepeated := slices.ContainsFunc(all, func(p property) bool { return p.key.Text == key.Text })
		switch {
		case isRepeated || len(all) == maxOptions || key.Kind != javascript.Name && key.Kind != javascript.String:
			r.require(false)
		case len(item) == 1:
			all = append(all, property{key, item})
		case len(item) > 2 && item[1].Is(":"):
			all = append(all, property{key, withoutType(item[2:])})
		default:
			r.require(false)
		}
	}
	return all
}
