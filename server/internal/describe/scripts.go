package describe

import (
	"path/filepath"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/usage"
)

const (
	maxUsage       = 4000 // characters of a command's usage
	maxFormColumns = 28   // to which the names in it are padded
)

// Usage gives the synopsis, the help and the arguments of the last command on a way from a script to a subcommand.
func Usage(script string, commands []*usage.Command) string {
	c := commands[len(commands)-1]
	synopsis, _ := usage.Synopsis(filepath.Base(script), commands)
	sections := []string{synopsis}
	for _, section := range []string{shortened(c.Help, MaxPreview), argumentTable(c)} {
		if section != "" {
			sections = append(sections, section)
		}
	}
	block := text.CodeBlock(shortened(Paragraphs(sections...), maxUsage))
	if c.Open {
		return Paragraphs(block, message.New("The script may accept more than this.").String())
	}
	return block
}

// argumentTable lists the subcommands and the arguments that have a help text.
func argumentTable(c *usage.Command) string {
	var forms, helps []string
	width := 0
	add := func(form, help string) {
		forms, helps = append(forms, form), append(helps, text.Squeeze(help))
		width = min(max(width, text.Width(form)), maxFormColumns)
	}
	for _, sub := range c.Subcommands {
		summary, _, _ := strings.Cut(strings.TrimSpace(sub.Help), "\n")
		add(strings.Join(sub.Names, ", "), summary)
	}
	for _, arguments := range [][]*usage.Argument{c.Positionals, c.Options} {
		for _, a := range arguments {
			if a.Help != "" && !a.Hidden && !a.Ends {
				add(strings.Join(a.Names, ", "), a.Help)
			}
		}
	}
	for i, form := range forms {
		padding := strings.Repeat(" ", max(0, width-text.Width(form)))
		forms[i] = strings.TrimSpace(form + padding + "  " + helps[i])
	}
	return strings.Join(forms, "\n")
}

// Argument gives an argument's names, values and help.
func Argument(a *usage.Argument) string {
	var forms []string
	for _, name := range a.Names {
		if name != a.Name() {
			forms = append(forms, name)
		}
	}
	form := strings.Join(append(forms, a.Form()), ", ")
	head := text.CodeSpan(shortened(form, MaxPreview))
	if a.Required {
		head = message.New("%s, required", head).String()
	}
	parts := []string{head}
	if a.Help != "" {
		parts = append(parts, Help(a.Help))
	}
	if len(a.Choices) > 0 && !strings.Contains(form, strings.Join(a.Choices, ",")) {
		choices := text.CodeSpan(shortened(strings.Join(a.Choices, ", "), MaxPreview))
		parts = append(parts, message.New("Choices: %s", choices).String())
	}
	return Paragraphs(parts...)
}

// Help shows a script's help text as code. It is empty if the text is.
func Help(help string) string {
	if help = shortened(help, MaxPreview); help != "" {
		return text.CodeBlock(help)
	}
	return ""
}

// shortened masks keys first, because a key that is cut short would no longer be seen as one.
func shortened(s string, limit int) string {
	return text.CodePoints.Cut(text.Mask(strings.TrimSpace(s)), limit)
}
