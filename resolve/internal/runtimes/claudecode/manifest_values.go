package claudecode

import (
	"regexp"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

var (
	urlScheme  = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	entryName  = regexp.MustCompile(`^[a-zA-Z0-9][\w.-]*$`)
	dependency = regexp.MustCompile(`^[a-zA-Z0-9][\w.-]*(@[a-zA-Z0-9][\w.-]*)?(@\^[^@]*)?$`)
	optionKey  = regexp.MustCompile(`^[a-zA-Z_]\w*$`)

	remoteTransports = []string{"http", "streamable-http", "sse", "ws"}
	optionTypes      = []string{"string", "number", "boolean", "directory", "file"}
	optionKeys       = []string{"type", "title", "description", "required", "default", "multiple", "sensitive", "min", "max", "options"}
)

// checkValues checks the servers, options and dependencies that a manifest or an entry spells out.
func (f *faults) checkValues(parent *tree.Node) {
	each := func(key, what string, fault func(tree.Pair) string) {
		for _, group := range oneOrMore(parent.Get(key)) {
			for _, pair := range group.Entries() {
				if cause := fault(pair); cause != "" {
					f.refuse(pair.Key.Span, driver.Note{Cause: message.New("the %s %s %s", what, text.Quoted(pair.Key.Text), cause)})
				}
			}
		}
	}
	each("mcpServers", "MCP server", mcpServerFault)
	each("lspServers", "language server", languageServerFault)
	each("userConfig", "option", optionFault)
	for _, n := range parent.Get("dependencies").Elements() {
		if !dependency.MatchString(dependencyName(n)) {
			f.refuse(n.Span, driver.Note{Cause: message.New("a dependency has to be a plugin's name"), Advice: message.New(`Write "name" or "name@marketplace".`)})
		}
	}
}

func dependencyName(n *tree.Node) string {
	if market := n.Get("marketplace").Str(); market != "" {
		return n.Get("name").Str() + "@" + market
	}
	return n.Str() + n.Get("name").Str()
}

func mcpServerFault(pair tree.Pair) string {
	server, transport := pair.Value, pair.Value.Get("type").Str()
	args, env := server.Get("args"), server.Get("env")
	switch {
	case slices.Contains(remoteTransports, transport) && !server.Get("url").Is(tree.String):
		return "has no url"
	case slices.Contains(remoteTransports, transport):
		return ""
	case transport != "" && transport != "stdio":
		return "has a type other than stdio, " + text.Join(remoteTransports, "or")
	case server.Get("command").Str() == "":
		return "needs a command, or a type and a url"
	case args != nil && (!args.Is(tree.List) || slices.ContainsFunc(args.Items, func(n *tree.Node) bool { return !n.Is(tree.String) })):
		return "has args that are not a list of strings"
	case env != nil && (!env.Is(tree.Map) || slices.ContainsFunc(env.Pairs, func(p tree.Pair) bool { return !p.Value.Is(tree.String) })):
		return "has an env that is not a map of strings"
	default:
		return ""
	}
}

func languageServerFault(pair tree.Pair) string {
	if pair.Value.Get("command").Str() == "" || len(pair.Value.Get("extensionToLanguage").Entries()) == 0 {
		return "needs a command and an extensionToLanguage"
	}
	return ""
}

func optionFault(pair tree.Pair) string {
	option := pair.Value
	unknown := slices.IndexFunc(option.Entries(), func(p tree.Pair) bool { return !slices.Contains(optionKeys, p.Key.Text) })
	switch {
	case !optionKey.MatchString(pair.Key.Text):
		return "may have only letters, digits and _ in its key"
	case !slices.Contains(optionTypes, option.Get("type").Str()):
		return "needs a type: " + text.Join(optionTypes, "or")
	case !option.Get("title").Is(tree.String) || !option.Get("description").Is(tree.String):
		return "needs a title and a description"
	case unknown >= 0:
		return "has the unknown key " + text.Quote(option.Pairs[unknown].Key.Text)
	default:
		return ""
	}
}
