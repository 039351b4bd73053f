package claudecode

import (
	"slices"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

var (
	urlScheme  = memo.Regexp(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	entryName  = memo.Regexp(`^[a-zA-Z0-9][\w.-]*$`)
	dependency = memo.Regexp(`^[a-zA-Z0-9][\w.-]*(@[a-zA-Z0-9][\w.-]*)?(@\^[^@]*)?$`)

	remoteTransports = []string{"http", "streamable-http", "sse", "ws"}
)

// checkValues checks the servers, monitors, options and dependencies that are written in a manifest or an entry.
func (f *checker) checkValues(parent *tree.Node) {
	each := func(key string, check func(tree.Pair)) {
		for _, group := range oneOrMore(parent.Get(key)) {
			for _, pair := range group.Entries() {
				check(pair)
			}
		}
	}
	each("mcpServers", f.checkMCPServer)
	each("lspServers", f.checkLanguageServer)
	each("userConfig", f.checkOption)
	f.checkMonitors(parent.Get("monitors"))
	experimental := parent.Get("experimental")
	f.checkFields(experimental, experimentalFields, false)
	f.checkMonitors(experimental.Get("monitors"))
	for _, n := range parent.Get("dependencies").Elements() {
		if !dependency().MatchString(dependencyName(n)) {
			f.refuse(n.Span, driver.Note{
				Cause:  message.New("a dependency has to be a plugin's name"),
				Advice: message.New(`Write "name" or "name@marketplace".`),
			})
		}
	}
}

func (f *checker) checkMCPServer(pair tree.Pair) {
	if cause := mcpServerProblem(pair); !cause.IsZero() {
		f.refuse(pair.Key.Span, driver.Note{Cause: cause})
	}
}

func mcpServerProblem(pair tree.Pair) message.Message {
	name := text.Quote(pair.Key.Text)
	server := pair.Value
	transport := server.Get("type").Str()
	args, env := server.Get("args"), server.Get("env")
	switch {
	case slices.Contains(remoteTransports, transport) && !server.Get("url").Is(tree.String):
		return message.New("the MCP server %s has no url", name)
	case slices.Contains(remoteTransports, transport):
		return message.Message{}
	case transport != "" && transport != "stdio":
		return message.New("the MCP server %s has a type other than stdio, %s", name, message.Or(remoteTransports))
	case server.Get("command").Str() == "":
		return message.New("the MCP server %s needs a command, or a type and a url", name)
	case args != nil && (!args.Is(tree.List) || slices.ContainsFunc(args.Items, isNotString)):
		return message.New("the MCP server %s has args that are not a list of strings", name)
	case env != nil && (!env.Is(tree.Map) || slices.ContainsFunc(env.Pairs, func(p tree.Pair) bool { return !p.Value.Is(tree.String) })):
		return message.New("the MCP server %s has an env that is not a map of strings", name)
	default:
		return message.Message{}
	}
}
