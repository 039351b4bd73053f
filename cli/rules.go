package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"skillsp/cli/internal/manual"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

func (a *app) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rules [NAME]", Short: "List the rules, or explain one",
		Args: cobra.MaximumNArgs(1), ValidArgs: rule.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			rules := rule.Pages()
			if len(args) == 0 {
				a.out.Printf("%s", manual.Index(rules))
				return nil
			}
			i := slices.IndexFunc(rules, func(rule rule.Page) bool { return rule.Name == args[0] })
			if i < 0 {
				return unknownRule(args[0])
			}
			a.out.Printf("%s", manual.Page(rules[i]))
			return nil
		},
	}
}

func unknownRule(name string) error {
	if near := text.Nearest(name, rule.Names()); near != "" {
		return message.Errorf("there is no rule %q: did you mean %s?", name, near)
	}
	return message.Errorf("there is no rule %q: skillsp rules lists them all", name)
}
