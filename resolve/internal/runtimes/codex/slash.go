package codex

import "strings"

// slashCommands are the built-in commands that Codex's source code names.
var slashCommands = strings.Fields(`
	agent approvals apps compact copy diff exit experimental fast feedback fork goal ide init keymap logout mcp mention
	model new permissions personality plan ps quit rename resume review settings side skills status statusline stop theme
	vim`)
