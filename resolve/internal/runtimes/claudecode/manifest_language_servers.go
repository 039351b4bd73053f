package claudecode

import (
	"math"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema"
)

var languageServerFields = schema.Fields{
	{Name: "command", Type: schema.String, Required: true, Help: "The server's program, without arguments."},
	{
		Name: "extensionToLanguage", Type: schema.Map, Required: true,
		Help: "A map from file extensions, each with its dot, to the IDs of languages.",
	},
	{Name: "args", Type: schema.List, Help: "The program's arguments."},
	{Name: "transport", Type: schema.String, Values: []string{"stdio", "socket"}, Help: "How to connect to the server."},
	{Name: "env", Type: schema.Map, Help: "Environment variables for the server. Each value is a string."},
	{Name: "initializationOptions", Help: "Options that the server gets when it starts."},
	{Name: "settings", Help: "The server's own settings."},
	{Name: "workspaceFolder", Type: schema.String, Help: "The folder that the server works in."},
	{Name: "startupTimeout", Type: schema.Number, Help: "How many milliseconds to wait for the server to start."},
	{Name: "shutdownTimeout", Type: schema.Number, Help: "How many milliseconds to wait for the server to stop."},
	{Name: "requestTimeout", Type: schema.Number, Help: "How many milliseconds to wait for an answer."},
	{Name: "restartOnCrash", Type: schema.Boolean, Help: "Whether to start the server again after a crash."},
	{Name: "maxRestarts", Type: schema.Number, Help: "How many times to start the server again."},
	{Name: "diagnostics", Type: schema.Boolean, Help: "Whether to use the server's diagnostics."},
}

func (f *checker) checkLanguageServer(pair tree.Pair) {
	server := record{pair.Value, f, pair.Key.Span, message.New("the language server %s", text.Quote(pair.Key.Text)), languageServerFields}
	if !server.checkShape() {
		return
	}
	server.checkFilled("command")
	if command := server.Get("command"); strings.Contains(command.Text, " ") && !strings.HasPrefix(command.Text, "/") {
		server.refuse(command, message.New("the command of %s has a space", server.title), message.New("Put its arguments in args."))
	}
	if args := server.Get("args"); slices.ContainsFunc(args.Elements(), isBlank) {
		server.refuse(args, message.New("args may contain only strings that are not empty"), message.Message{})
	}
	for _, variable := range driver.Capped(server.Get("env").Entries()) {
		if note, bad := f.typeMismatch(schema.Field{Name: text.Excerpt(variable.Key.Text), Type: schema.String}, variable.Value); bad {
			f.refuse(variable.Value.Span, note)
		}
	}
	checkExtensions(server)
	for _, key := range []string{"startupTimeout", "shutdownTimeout", "requestTimeout"} {
		checkWholeNumber(server, key, 1)
	}
	checkWholeNumber(server, "maxRestarts", 0)
}

func checkExtensions(server record) {
	languages := server.Get("extensionToLanguage")
	example := message.New(`Write it as {".go": "go"}.`)
	if len(languages.Entries()) == 0 {
		server.refuse(languages, message.New("%s has an empty %s", server.title, "extensionToLanguage"), example)
	}
	for _, pair := range driver.Capped(languages.Entries()) {
		extension := strings.TrimLeft(pair.Key.Text, "*.")
		switch {
		case extension == "":
			server.refuse(pair.Key, message.New("%s is not a file extension", text.Quote(pair.Key.Text)), example)
		case !strings.HasPrefix(pair.Key.Text, "."):
			server.in.refuse(pair.Key.Span, driver.Note{
				Cause:  message.New("the extension %s does not start with a dot", text.Quote(pair.Key.Text)),
				Advice: message.New("Write %s.", text.Quote("."+extension)),
				Fixes:  server.in.rewrite(pair.Key, "."+extension, false), Mistake: "extension without a dot",
			})
		case isBlank(pair.Value):
			server.refuse(pair.Value, message.New("the extension %s has no language", text.Quote(pair.Key.Text)), example)
		}
	}
}

func checkWholeNumber(r record, key string, least int) {
	n := r.Get(key)
	value := settings.NumberOf(n)
	if n != nil && (value != math.Trunc(value) || value < float64(least)) {
		r.refuse(n, message.New("%s has to be a whole number, %d or more", key, least), message.Message{})
	}
}
