package copilot

import "strings"

// slashCommands are the built-in ones, as "copilot help commands" lists them in version 1.0.102.
var slashCommands = strings.Fields(`
	add-dir agent allow-all app ask autopilot changelog chronicle clear collect-debug-logs compact computer context copy
	cwd delegate diagnose diff env exit experimental feedback fleet footer fork help ide init instructions keep-alive
	limits list-dirs login logout lsp mcp memory model move new permissions plan plugin pr refine remote rename research
	reset-allowed-tools restart resume review rewind rubber-duck sandbox search security-review session settings share
	skills statusline subagents tasks terminal-setup theme update usage user version vim voice worktree`)
