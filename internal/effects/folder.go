package effects

import "strings"

// This file follows the working folder.

// folderVariable returns the variable that holds the working folder. Outside a shell, no code can name it.
func folderVariable(language Language) string {
	if language == Shell {
		return workingFolder
	}
	return "."
}

// folder returns the working folder, if the script has changed it.
func (m *machine) folder() (dir value, changed bool) {
	if m.unit == nil {
		return value{}, false
	}
	dir, changed = m.lookup(folderVariable(m.unit.language))
	return dir, changed && (m.unit.language == Shell || dir.only() != unknown)
}

func (m *machine) setFolder(dir value) { m.assign(folderVariable(m.unit.language), dir) }

// folderCall reads a call that changes or returns the working folder.
func (m *machine) folderCall(name string, args arguments) (result value, ok bool) {
	switch name {
	case "os.chdir", "contextlib.chdir", "process.chdir", "Deno.chdir":
		dir, _ := m.find(args, 0, "path")
		m.unknownCall(value{}, name, args) // programs that start later may use the folder
		m.setFolder(m.inWorkingFolder([]value{dir})[0])
		return value{name: name}, true
	case "os.getcwd", "pathlib.Path.cwd", "process.cwd", "Deno.cwd":
		dir, _ := m.folder()
		return dir, isAbsolute(dir.only())
	}
	return value{}, false
}

// resolved returns a path from the working folder. A number is left as it is, because it may be a file descriptor.
func (m *machine) resolved(p string) string {
	if _, changed := m.folder(); !changed || strings.Trim(p, "0123456789") == "" {
		return p
	}
	return m.inWorkingFolder([]value{textOf(p)})[0].only()
}

// inWorkingFolder resolves relative paths, if the script has changed to a known folder.
func (m *machine) inWorkingFolder(files []value) (resolved []value) {
	dir, changed := m.folder()
	for _, file := range files {
		if changed && !strings.HasPrefix(file.asText()[0], unknown) {
			file = m.joinedPath([]value{textOf(dir.only()), file}, true)
		}
		resolved = append(resolved, file)
	}
	return resolved
}
