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
	optionKey  = memo.Regexp(`^[a-zA-Z_]\w*$`)

	remoteTransports = []string{"http", "streamable-http", "sse", "ws"}
	optionTypes      = []string{"string", "number", "boolean", "directory", "file"}
	optionKeys       = []string{"type", "title", "description", "required", "default", "multiple", "sensitive", "min", "max", "options"}
)

// checkValues checks the servers, options and dependencies that are written in a manifest or an entry.
func (f *checker) checkValues(parent *tree.Node) {
	each := func(key string, problem func(tree.Pair) message.Message) {
		for _, group := range oneOrMore(parent.Get(key)) {
			for _, pair := range group.Entries() {
				if cause := problem(pair); !cause.IsZero() {
					f.refuse(pair.Key.Span, driver.Note{Cause: cause})
				}
			}
		}
	}
	each("mcpServers", mcpServerProblem)
	each("lspServers", languageServerProblem)
	each("userConfig", optionProblem)
	for _, n := range parent.Get("dependencies").Elements() {
		if !dependency().MatchString(dependencyName(n)) {
			f.refuse(n.Span, driver.Note{
				Cause:  message.New("a dependency has to be a plugin's name"),
				Advice: message.New(`Write "name" or "name@marketplace".`),
			})
		}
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
	case args != nil && (!args.Is(tree.List) || slices.ContainsFunc(args.Items, func(n *tree.Node) bool { return !n.Is(tree.String) })):
		return message.New("the MCP server %s has args that are not a list of strings", name)
	case env != nil && (!env.Is(tree.Map) || slices.ContainsFunc(env.Pairs, func(p tree.Pair) bool { return !p.Value.Is(tree.String) })):
		return message.New("the MCP server %s has an env that is not a map of strings", name)
	default:
		return message.Message{}
	}
}

func languageServerProblem(pair tree.Pair) message.Message {
	if pair.Value.Get("command").Str() == "" || len(pair.Value.Get("extensionToLanguage").Entries()) == 0 {
		return message.New("the language server %s needs a command and an extensionToLanguage", text.Quote(pair.Key.Text))
	}
	return message.Message{}
}

func optionProblem(pair tree.Pair) message.Message {
	name := text.Quote(pair.Key.Text)
	option := pair.Value
	unknown := slices.IndexFunc(option.Entries(), func(p tree.Pair) bool { return !slices.Contains(optionKeys, p.Key.Text) })
	switch {
	case !optionKey().MatchString(pair.Key.Text):
		return message.New("the option %s may have only letters, digits and _ in its key", name)
	case !slices.Contains(optionTypes, option.Get("type").Str()):
		return message.New("the option %s needs a type: %s", name, message.Or(optionTypes))
	case !option.Get("title").Is(tree.String) || !option.Get("description").Is(tree.String):
		return message.New("the option %s needs a title and a description", name)
	case unknown >= 0:
		return message.New("the option %s has the unknown key %s", name, text.Quote(option.Pairs[unknown].Key.Text))
	default:
		return message.Message{}
	}
}
