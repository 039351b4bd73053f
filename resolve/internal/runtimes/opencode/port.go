package opencode

import (
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// Porting is the same in both versions. Their plugins are JavaScript modules, so only skills carry over as they are.
var Porting = driver.Porting{
	Lacks: map[driver.PartKind]message.Message{
		driver.Command:  message.New("it takes no commands from a plugin; its own are in .opencode/commands"),
		driver.Subagent: message.New("it takes no subagents from a plugin; its own are in .opencode/agents"),
		driver.Hooks:    message.New("it reads no file of hooks; its own hooks are JavaScript in .opencode/plugins"),
		driver.Servers:  message.New("it takes no MCP servers from a plugin; its own are below the key mcp in opencode.json"),
	},
}
