package claudecode

import "strings"

// slashCommands are the built-in commands that the documentation lists,
// with the bundled skills and the aliases that are ordinary words.
var slashCommands = strings.Fields(`
	add-dir advisor agents app autocompact autofix-pr background batch branch btw bug cd checkpoint checkup chrome
	claude-api clear code-review color compact config context continue copy cost dataviz debug deep-research design-login
	design-sync desktop diff doctor effort exit export fast feedback fewer-permission-prompts focus fork goal heapdump help
	hooks ide import init insights install-github-app install-slack-app keybindings list-agents login logout loop mcp
	memory mobile model new passes permissions plan plugin powerup pr-comments privacy-settings quit radio recap
	release-notes reload-plugins reload-skills remote-control remote-env rename reset resume review rewind routines run
	run-skill-generator sandbox schedule scroll-speed security-review settings setup-bedrock setup-vertex share simplify
	skills stats status statusline stickers stop subtask tasks team-onboarding teleport terminal-setup theme tui ultraplan
	ultrareview undo upgrade usage usage-credits verify vim voice web-setup workflows`)
