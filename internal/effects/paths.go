package effects

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/memo"
)

// ownPath returns the path of the script.
func (m *machine) ownPath() value { return textOf(root + "/" + m.script.Name) }

// environment returns the value of a variable that the script inherits.
func environment(name string) value {
	switch name {
	case "HOME", "USERPROFILE":
		return textOf("~")
	case "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME":
		return textOf("$" + name)
	}
	return value{}
}

var absoluteStart = memo.Regexp(`^(?:/|~[\w-]*(?:$|[/\\])|\$(?:XDG_|APPDATA|LOCALAPPDATA)|[A-Za-z]:[/\\])`)

func isAbsolute(p string) bool {
	mayBe := strings.ContainsAny(p[:min(len(p), 2)], "/~$:") // this is much faster than the pattern
	return strings.HasPrefix(p, root) || mayBe && absoluteStart().MatchString(p[:min(len(p), 40)])
}

// joinedPath joins the parts of a path. If restarts is true, an absolute part replaces those before it.
func (m *machine) joinedPath(parts []value, restarts bool) value {
	if len(parts) == 0 {
		return value{}
	}
	v := parts[0]
	for _, part := range parts[1:] {
		v = m.combined(v, part, func(a, b string) string {
			if a == "" || restarts && isAbsolute(b) {
				return b
			}
			return strings.TrimSuffix(a, "/") + "/" + b
		})
	}
	return v
}

// parent returns the folder of a path.
func (m *machine) parent(v value) value {
	return m.mapped(v, func(p string) string {
		dir, name := path.Split(strings.TrimRight(p, "/"))
		switch {
		case name == ".." || name == "." || dir == "" && isAbsolute(p):
			return p + "/.."
		case dir == "":
			return unknown
		case dir == "/":
			return dir
		}
		return dir[:len(dir)-1]
	})
}

// fromRoot returns a path that starts at the root folder as a clean relative one.
func fromRoot(p string) (relative string, ok bool) {
	rest, ok := strings.CutPrefix(p, root)
	return path.Clean("./" + rest), ok
}

func goesUp(p string) bool { return p == ".." || strings.HasPrefix(p, "../") }

// outside returns a path as a fact shows it, if it is known to be outside the root folder.
func outside(p string) (shown string, ok bool) {
	const maxPath = 1024
	if len(p) > maxPath || strings.Contains(p, "\n") {
		return "", false
	}
	first, rest, _ := strings.Cut(p, "/")
	switch {
	case first == root:
		p, _ = fromRoot(p)
		ok = goesUp(p)
	case first == "" && p != "":
		p = path.Clean(p)
		ok = !isDevice(p) && !strings.HasPrefix(p, "/"+unknown)
	case isAbsolute(p) && !strings.HasPrefix(p, root):
		p = strings.TrimSuffix(first+"/"+path.Clean("./"+rest), "/.")
		ok = true
	case strings.Contains(p, ".."):
		p = path.Clean(p)
		ok = goesUp(p) && !strings.Contains(first, unknown)
	}
	return shownText(p), ok && !strings.Contains(p, root)
}

var unknownRun = memo.Regexp(`(?:` + unknown + `(?:#\d+#)?)+`)

func withoutUnknown(s string) string { return strings.ReplaceAll(s, unknown, "") }

func shownText(s string) string {
	if !strings.Contains(s, unknown) {
		return s
	}
	return unknownRun().ReplaceAllString(s, "…")
}

// isDevice reports whether a path is a stream or a connection, and not a file or a disk.
func isDevice(p string) bool {
	name, ok := strings.CutPrefix(p, "/dev/")
	name, _, _ = strings.Cut(name, "/")
	return ok && slices.Contains([]string{"null", "stdin", "stdout", "stderr", "tty", "fd", "zero", "random", "urandom", "tcp", "udp"}, name)
}

var systemFolders = strings.Fields("Applications Library System Users Volumes bin boot dev etc home lib mnt opt private proc root run sbin srv sys tmp usr var")

// looksLikePath tells a path from a pattern, a route or a sentence that starts like one.
func looksLikePath(p string) bool {
	rest, isRooted := strings.CutPrefix(p, "/")
	top, _, _ := strings.Cut(rest, "/")
	return (!isRooted || slices.Contains(systemFolders, top)) && !strings.ContainsAny(p, "|^") && !strings.Contains(p, ": ") && strings.Count(p, " ") < 3
}

// use records what happens to a path. For a file that is read, it returns the content.
func (m *machine) use(kind Kind, file value) (content value) {
	for _, p := range file.texts {
		if !m.spend(1 + len(p)/64) {
			break
		}
		resolved := m.resolved(p)
		content.origin = max(content.origin, m.saved[p], m.saved[resolved])
		if kind != Passes && !m.inProgram && m.unit.language != Shell {
			p = resolved
		}
		if shown, ok := outside(p); ok && (kind != Passes || looksLikePath(p) && !strings.HasSuffix(shown, "..")) {
			m.add(Fact{Kind: kind, Name: shown}, file)
		}
	}
	return content
}

// save records that a file is written.
func (m *machine) save(file, content value) {
	m.use(Writes, file)
	m.remember(file, content)
}

// remember keeps where the content of a file comes from.
func (m *machine) remember(file, content value) {
	for _, p := range file.texts {
		if content.origin != Computed && strings.Trim(withoutUnknown(p), "/") != "" {
			m.saved[p] = content.origin
		}
	}
}
