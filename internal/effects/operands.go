package effects

import (
	"slices"
	"strconv"
	"strings"
)

// useAll records what happens to the paths among some arguments, also in the form --option=path.
func (m *machine) useAll(kind Kind, args []value) (content value) {
	for _, arg := range args {
		if kind == Passes && strings.Contains(arg.only(), "=") && !isAbsolute(arg.only()) {
			_, after, _ := strings.Cut(arg.only(), "=")
			arg = arg.with(after)
		}
		content = opaque(content, m.use(kind, arg))
	}
	return content
}

// useFiles records the files of a program that starts no other, and returns its output.
func (m *machine) useFiles(c command) value {
	files := c.operands()
	switch c.program {
	case "rm", "rmdir", "unlink", "shred", "trash":
		m.useAll(Deletes, m.inWorkingFolder(files))
	case "mkdir", "touch", "truncate", "mkfifo":
		m.useAll(Writes, m.inWorkingFolder(c.operands("-m", "-t", "-d", "-r", "-s")))
	case "chmod", "chown", "chgrp":
		m.useAll(Writes, files)
	case "tee":
		for _, file := range m.inWorkingFolder(files) {
			m.save(file, c.input)
		}
	case "cp", "mv", "ln", "install", "rsync", "scp":
		m.copyFiles(c)
	case "cat":
		if len(files) == 0 && !c.input.none {
			return c.input
		}
		return m.useAll(Reads, m.inWorkingFolder(files))
	case "head", "tail", "wc", "ls", "du", "diff", "cmp", "base64", "base32", "xxd", "od", "strings", "md5sum", "shasum", "sha256sum":
		return opaque(c.input, m.useAll(Reads, files))
	case "grep", "egrep", "rg", "sed", "awk", "jq", "yq":
		return opaque(c.input, m.filter(c))
	case "mktemp":
		return m.temporaryFile()
	case "dirname":
		return m.parent(m.union(files...))
	case "realpath", "readlink", "greadlink", "which":
		return m.union(files...)
	case "basename", "stat", "test", "tr", "cut", "echo", "printf":
	default:
		return opaque(c.input, m.useAll(Passes, c.args))
	}
	return opaque(c.input)
}

func (m *machine) copyFiles(c command) {
	files := c.operands("-m", "-o", "-g", "--exclude", "--include")
	if len(files) < 2 || c.has("", "-t", "--target-directory") {
		m.useAll(Passes, c.args)
		return
	}
	sources, target := files[:len(files)-1], files[len(files)-1]
	used := Reads
	switch c.program {
	case "mv":
		used = Deletes
	case "ln":
		used = Passes
	}
	m.save(target, m.useAll(used, sources))
	m.useAll(Passes, c.args)
}

// filter records the files of a program whose first operand is a pattern or a program.
func (m *machine) filter(c command) (content value) {
	var files []value
	for i := 0; i < len(c.args); i++ {
		switch s := c.args[i].only(); {
		case s == "--arg" || s == "--argjson":
			i += 2
		case c.program == "awk" && (s == "-v" || s == "-F"), c.program != "jq" && slices.Contains([]string{"-A", "-B", "-C", "-m"}, s):
			i++
		case !isOption(c.args[i]) && s != "":
			files = append(files, c.args[i])
		}
	}
	kind := Reads
	if (c.program == "sed" || c.program == "yq") && c.has("i", "--in-place") {
		kind = Writes
	}
	for _, file := range files[min(1, len(files)):] {
		if looksLikePath(file.asText()[0]) {
			content = opaque(content, m.use(kind, file))
		}
	}
	return content
}

// temporaryFile returns an unknown path that differs from all others.
func (m *machine) temporaryFile() value { return textOf(unknown + "#" + strconv.Itoa(m.steps) + "#") }
