package gemini

import "strings"

// slashCommands are the built-in ones, as the documentation of version 0.72.0 lists them.
var slashCommands = strings.Fields(`
	about agents auth bug chat clear commands compress copy directory docs editor extensions help hooks ide init mcp memory
	model permissions plan policies privacy quit restore resume rewind settings setup-github shells skills stats
	terminal-setup theme tools upgrade vim`)
