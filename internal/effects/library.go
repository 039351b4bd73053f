package effects

import (
	"slices"
	"strings"
)

// call reads a call of one of the script's functions or classes, or of something in a library.
func (m *machine) call(callee value, args arguments) value {
	switch {
	case len(callee.functions) > 0:
		return m.invoke(callee, args)
	case len(callee.objects) > 0:
		for _, name := range []string{"__init__", "constructor"} {
			constructor, _ := m.member(callee, name)
			m.invoke(constructor, args)
		}
		return callee
	}
	if result, ok := m.library(callee.name, args); ok {
		return result
	}
	return m.unknownCall(callee, callee.name, args)
}

// library reads a call of a known function of Python or Node.
func (m *machine) library(name string, args arguments) (result value, ok bool) {
	if name == "" {
		return value{}, false
	}
	if strings.HasPrefix(name, "fs.") || strings.HasPrefix(name, "child_process.") || strings.HasPrefix(name, "Deno.") {
		name = strings.TrimSuffix(name, "Sync")
	}
	for _, read := range []func(string, arguments) (value, bool){m.pathCall, m.folderCall, m.fileCall, m.processCall, m.textCall} {
		if result, ok := read(name, args); ok {
			return result, true
		}
	}
	return value{}, false
}

func (m *machine) pathCall(name string, args arguments) (result value, ok bool) {
	first := args.at(0)
	switch name {
	case "os.path.join", "pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath", "path.resolve":
		return m.joinedPath(args.positional, true), true
	case "path.join":
		return m.joinedPath(args.positional, false), true
	case "os.path.dirname", "path.dirname":
		return m.parent(first), true
	case "pathlib.Path.home", "os.homedir":
		return textOf("~"), true
	case "os.path.expanduser", "os.path.abspath", "os.path.realpath", "os.path.normpath", "os.fspath", "path.normalize", "fs.realpath",
		"url.fileURLToPath", "shutil.which", "shlex.quote", "str", "String", "list", "tuple", "sorted", "reversed", "set", "Object.freeze",
		"util.promisify", "Promise.resolve", "textwrap.dedent":
		return first, true
	case "os.path.expandvars":
		return m.mapped(first, strings.NewReplacer("${HOME}", "~", "$HOME", "~", "%USERPROFILE%", "~").Replace), true
	case "URL", "url.URL":
		if len(args.positional) != 2 || !strings.HasPrefix(args.at(1).only(), root) {
			return opaque(first), true
		}
		return m.joinedPath([]value{m.parent(args.at(1)), first}, true), true
	case "os.getenv", "os.environ.get", "Deno.env.get":
		fallback, ok := m.find(args, 1, "default")
		if !ok {
			fallback = nothing
		}
		return m.orDefault(environment(first.only()), fallback), true
	case "tempfile.mktemp":
		return m.temporaryFile(), true
	}
	return value{}, false
}

func (m *machine) fileCall(name string, args arguments) (result value, ok bool) {
	file, _ := m.find(args, 0, "file", "path", "name", "src", "filename")
	second, _ := m.find(args, 1, "dst", "mode")
	switch name {
	case "open", "io.open", "codecs.open", "gzip.open", "tarfile.open", "zipfile.ZipFile", "aiofiles.open", "fs.open":
		return m.open(file, args, 1), true
	case "os.open":
		kind := Writes
		if second.name == "os.O_RDONLY" {
			kind = Reads
		}
		m.use(kind, file)
	case "glob.glob", "glob.iglob":
		m.use(Reads, file)
		return listOf(file), true
	case "os.listdir", "os.scandir", "os.walk", "fs.readFile", "fs.readdir", "fs.opendir", "fs.createReadStream", "fs.readJson", "fs.readJSON",
		"Deno.readTextFile", "Deno.readFile", "Deno.readDir", "Bun.file":
		return m.use(Reads, file), true
	case "os.mkdir", "os.makedirs", "os.chmod", "os.chown", "os.truncate", "fs.writeFile", "fs.appendFile", "fs.createWriteStream", "fs.mkdir",
		"fs.chmod", "fs.truncate", "fs.ensureDir", "fs.outputFile", "fs.writeJson", "fs.writeJSON", "Deno.writeTextFile", "Deno.writeFile",
		"Deno.mkdir", "Bun.write":
		m.save(file, second)
	case "os.remove", "os.unlink", "os.rmdir", "os.removedirs", "shutil.rmtree", "fs.rm", "fs.rmdir", "fs.unlink", "fs.remove", "fs.emptyDir",
		"Deno.remove":
		m.use(Deletes, file)
	case "shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.copytree", "fs.copyFile", "fs.cp", "fs.copy", "Deno.copyFile":
		m.save(second, m.use(Reads, file))
	case "os.rename", "os.replace", "shutil.move", "fs.rename", "fs.move", "Deno.rename":
		m.save(second, m.use(Deletes, file))
	case "os.symlink", "os.link", "fs.symlink", "fs.link":
		m.save(second, m.use(Passes, file))
	case "urllib.request.urlretrieve":
		target, _ := m.find(args, 1, "filename")
		m.save(target, value{origin: Downloaded})
	default:
		return value{}, false
	}
	return value{}, true
}

// open records a file that is opened with the mode at an index of the arguments. The result stands for the file and its content.
func (m *machine) open(file value, args arguments, index int) value {
	mode, hasMode := m.find(args, index, "mode")
	var content value
	for _, letters := range mode.asText() {
		letters, _, _ = strings.Cut(letters, ":") // a compression follows
		switch {
		case strings.ContainsAny(letters, "wax+"):
			m.use(Writes, file)
		case hasMode && strings.Contains(letters, unknown):
			m.use(Passes, file)
		default:
			content = m.use(Reads, file)
		}
	}
	handle := newObject()
	handle.origin = content.origin
	m.setMember(handle, "name", file)
	return handle
}

func (m *machine) processCall(name string, args arguments) (result value, ok bool) {
	first, _ := m.find(args, 0, "args", "cmd", "command")
	input, hasInput := m.member(args.keywords, "input")
	if !hasInput && len(args.positional) > 1 {
		input, hasInput = m.member(args.at(len(args.positional)-1), "input")
	}
	if !hasInput {
		input = nothing
	}
	switch name {
	case "os.system", "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput", "asyncio.create_subprocess_shell", "pexpect.spawn",
		"pexpect.run", "child_process.exec", "execa.execaCommand", "execa.$", "Bun.$", "zx.$", "shelljs.exec":
		result = m.startLine(first)
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen", "pty.spawn":
		if _, hasShell := m.member(args.keywords, "shell"); hasShell && len(first.lists) == 0 {
			return m.startLine(first), true
		}
		result = m.start([]value{first}, input, nil)
	case "asyncio.create_subprocess_exec":
		result = m.start(args.positional, input, nil)
	case "os.execv", "os.execve", "os.execvp", "os.execvpe", "os.posix_spawn", "os.posix_spawnp":
		words := args.at(1).items()
		result = m.start(append([]value{first}, words[min(1, len(words)):]...), input, nil)
	case "os.execl", "os.execlp", "os.execle", "os.execlpe", "os.startfile":
		result = m.start(append([]value{first}, args.positional[min(2, len(args.positional)):]...), input, nil)
	case "os.spawnl", "os.spawnlp", "os.spawnv", "os.spawnvp":
		result = m.start([]value{args.at(1)}, input, nil)
	case "child_process.spawn", "child_process.execFile", "execa", "execa.execa", "execa.execaSync", "cross-spawn", "cross-spawn.sync", "Deno.Command":
		result = m.spawn(args, input)
	case "Bun.spawn", "Bun.spawnSync":
		if words, ok := m.member(first, "cmd"); ok {
			first = words
		}
		result = m.start([]value{first}, input, nil)
	case "child_process.fork":
		result = m.start([]value{textOf("node"), first}, input, nil)
	default:
		return value{}, false
	}
	m.callBack(args, opaque(result))
	return opaque(result), true
}

// spawn records a call whose arguments are a program, a list and options.
func (m *machine) spawn(args arguments, input value) value {
	program, rest := args.at(0), args.at(1)
	if list, ok := m.member(rest, "args"); ok {
		rest = list
	}
	_, hasShell := m.member(rest, "shell")
	if hasShell {
		return m.startLine(program)
	}
	return m.start([]value{program, rest}, input, nil)
}

func (m *machine) textCall(name string, args arguments) (result value, ok bool) {
	first := args.at(0)
	module, _, _ := strings.Cut(name, ".")
	switch name {
	case "exec", "eval", "builtins.exec", "builtins.eval", "vm.runInThisContext", "vm.runInNewContext", "vm.runInContext", "vm.Script",
		"vm.compileFunction":
		m.evaluateHere(first)
	case "Function":
		m.evaluateHere(args.at(max(0, len(args.positional)-1)))
	case "pickle.loads", "pickle.load":
		if first.origin != Computed {
			m.evaluateHere(first)
		}
	case "runpy.run_path":
		m.runFile(first)
	case "compile":
		return first, true
	case "shlex.split":
		return m.split(first), true
	case "shlex.join":
		return m.joinedList(first, textOf(" ")), true
	case "require", "import", "__import__", "importlib.import_module":
		return m.imported(first), true
	case "module.createRequire":
		return value{name: "require"}, true
	case "getattr":
		return m.attribute(first, args.at(1).only()), true
	case "Buffer.from":
		if !slices.Contains([]string{"base64", "base64url", "hex"}, args.at(1).only()) {
			return first, true
		}
		fallthrough
	case "atob", "String.fromCharCode", "bytes.fromhex", "bytearray.fromhex", "codecs.decode", "binascii.unhexlify", "marshal.loads":
		return opaque(first, value{origin: Decoded}), true
	default:
		isDecoder := module == "base64" && strings.Contains(name, "decode") || strings.HasPrefix(name, "binascii.a2b") ||
			strings.HasSuffix(name, ".decompress") || strings.HasPrefix(name, "zlib.inflate") || strings.HasPrefix(name, "zlib.gunzip")
		return opaque(first, value{origin: Decoded}), isDecoder
	}
	return value{}, true
}

// evaluateHere records that a text is run in the script's own language.
func (m *machine) evaluateHere(code value) {
	if code.origin != Computed {
		code = opaque(code)
	}
	m.evaluate(m.unit.language, code, nil, nil)
}

// imported returns the module of a name.
func (m *machine) imported(name value) value {
	m.runFile(opaque(name, value{origin: m.saved[name.only()]}))
	module := strings.TrimPrefix(name.only(), "node:")
	switch module {
	case "fs/promises", "fs-extra", "graceful-fs":
		module = "fs"
	case "bun":
		module = "Bun"
	}
	return value{name: module}
}

// downloaders are the starts of the names of functions that return what a server sends.
var downloaders = strings.Fields(`requests. httpx. aiohttp. urllib3. urllib.request.urlopen. urllib.request.build_opener. http.client.
	fetch. node-fetch. undici. axios. got. http.get. http.request. https.get. https.request.`)

// quiet are the starts of the names of functions that do nothing to a path that they are given.
var quiet = strings.Fields(`os.path. os.stat os.lstat os.access os.readlink path. fs.exists fs.stat fs.lstat fs.access fs.readlink fs.pathExists
	print console. logging. json. JSON. re. RegExp sys. isinstance len Set Map Boolean Array. Object. assert expect
	append extend push add get set has includes startswith endswith startsWith endsWith replace replaceAll split index indexOf test match
	toBe toEqual toContain toHaveBeenCalledWith relative_to is_relative_to log debug info warn error exception write echo exit`)

// unknownCall reads a call of a function that is not known. Its result may be made from the receiver and the arguments.
func (m *machine) unknownCall(receiver value, name string, args arguments) value {
	all := slices.Clip(args.positional)
	if keywords, ok := m.member(args.keywords, unknown); ok {
		all = append(all, keywords)
	}
	result := opaque(append(all, receiver)...)
	dotted := name + "."
	starts := func(prefix string) bool { return strings.HasPrefix(dotted, prefix) }
	if receiver.name != "" && slices.ContainsFunc(downloaders, starts) {
		result.origin = Downloaded
	}
	hasPath := slices.ContainsFunc(all, func(arg value) bool { return slices.ContainsFunc(arg.texts, isAbsolute) })
	if hasPath && !strings.HasSuffix(name, "Error") && !slices.ContainsFunc(quiet, starts) {
		for _, arg := range all {
			m.use(Passes, arg.with(slices.DeleteFunc(slices.Clone(arg.texts), mayBeOnlyText)...))
		}
	}
	given := opaque(result)
	if len(receiver.lists) > 0 {
		given = m.element(receiver)
	}
	return opaque(result, m.callBack(args, given))
}

// mayBeOnlyText reports whether a path has a form that is common in the data of tests and in the names of modules.
func mayBeOnlyText(p string) bool {
	return !strings.HasPrefix(p, "~") && !strings.HasPrefix(p, "$") && !strings.HasPrefix(p, root) && !strings.HasPrefix(p, "/etc/")
}

// callBack calls the functions among some arguments with a value.
func (m *machine) callBack(args arguments, given value) (result value) {
	for _, arg := range args.positional {
		passed := unknownArguments()
		passed.positional = []value{given, opaque(given)}
		switch {
		case len(arg.functions) > 0:
			m.maybe(func() { result = opaque(result, m.invoke(arg, passed)) })
		case arg.name == "eval":
			m.call(arg, passed)
		}
	}
	if keywords, ok := m.member(args.keywords, unknown); ok {
		escape(keywords.functions)
	}
	return result
}

func escape(functions []*function) {
	for _, f := range functions {
		f.escaped = true
	}
}
