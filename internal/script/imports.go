package script

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/python"
	"skillsp/internal/text"
)

// MissingImport is a module that a package beside a script lacks, or a relative import.
type MissingImport struct {
	Package string    // with dots
	Name    string    // of the module in that package
	Span    text.Span // of Name in the script
	Nearest string    // a module of the package with a similar name, or ""
	// Relative means that the import starts with a dot. Span is then the statement, and the other fields are empty.
	Relative bool
}

// maxImported is how many local modules are searched for changes to the import system.
const maxImported = 100

var (
	changesImports = memo.Regexp(`sys\.(path|modules|meta_path)|from sys import|import sys as|__path__|addsitedir|declare_namespace`)
	setsPackage    = memo.Regexp(`__package__|__spec__|__path__|__name__\s*=[^=]`)
	bindsAnyName   = memo.Regexp(`import\s*\*|\b(__getattr__|__dict__|globals|locals|vars|exec|setattr)\b`)
)

// MissingImports returns the imports that certainly fail when a Python script is run by its path. It looks only at
// those that come before the script does anything, which might create a module or change where Python looks.
func MissingImports(view *files.View, path string, module *python.Module) (missing []MissingImport) {
	dir := files.Parent(view.Real(path))
	for _, statement := range module.Body {
		imported, ok := statement.(*python.Import)
		if !ok {
			if hasEffect(module, statement) {
				break
			}
			continue
		}
		if imported.Level > 0 {
			if !setsPackage().MatchString(module.Source) && !importsAreChanged(view, dir, module, imported) {
				missing = append(missing, MissingImport{Span: imported.Span(), Relative: true})
			}
			break
		}
		for _, m := range missingFrom(view, dir, module.Source, imported) {
			isRepeated := slices.ContainsFunc(missing, func(other MissingImport) bool { return other.Package == m.Package && other.Name == m.Name })
			if isRepeated {
				continue
			}
			if len(missing) == maxImported || importsAreChanged(view, dir, module, imported) {
				return missing
			}
			missing = append(missing, m)
		}
	}
	return missing
}

func hasEffect(module *python.Module, statement python.Node) (found bool) {
	python.Walk(statement, func(node python.Node) bool {
		switch n := node.(type) {
		case *python.Def:
			return false
		case *python.Call:
			found = found || !slices.Contains([]string{"print", "exit", "sys.exit", "SystemExit"}, module.Resolve(n.Func))
		case *python.Attribute:
			found = found || changesImports().MatchString(module.Resolve(n))
		}
		return !found
	})
	return found
}

// dottedName is a module that an import may load.
type dottedName struct {
	parts []string
	span  text.Span // ends with the last part
	// mayBeValue means that the last part follows `from a import`, and so need not be a module.
	mayBeValue bool
}

func namesOf(statement *python.Import) (names []dottedName) {
	var from []string
	if statement.Module != "" {
		from = strings.Split(statement.Module, ".")
		names = append(names, dottedName{parts: from, span: statement.ModuleSpan})
	}
	for _, item := range statement.Names {
		names = append(names, dottedName{slices.Concat(from, strings.Split(item.Name, ".")), item.Span, statement.From})
	}
	return names
}

func missingFrom(view *files.View, dir, src string, statement *python.Import) (missing []MissingImport) {
	for _, name := range namesOf(statement) {
		folder, index := firstAbsent(view, dir, name)
		if folder == "" || name.mayBeValue && (index < len(name.parts)-1 || mayDefine(view, folder, name.parts[index])) {
			continue
		}
		owner := strings.Join(name.parts[:index], ".")
		m := MissingImport{Package: strings.Clone(owner), Name: strings.Clone(name.parts[index]), Span: name.span}
		if strings.HasPrefix(name.span.In(src), m.Package+"."+m.Name) {
			m.Span.Start += len(m.Package) + 1
			m.Span.End = m.Span.Start + len(m.Name)
		}
		m.Nearest = text.Nearest(m.Name, modulesIn(view, folder))
		missing = append(missing, m)
	}
	return missing
}

// firstAbsent returns the package that lacks a part of a name, and the index of that part. Without an __init__.py, a
// folder beside the script is a namespace package, which an installed package can outrank or extend.
func firstAbsent(view *files.View, dir string, name dottedName) (folder string, index int) {
	isPreloaded := slices.Contains([]string{"collections", "encodings", "importlib", "os"}, name.parts[0])
	folder = files.Child(dir, name.parts[0])
	if len(name.parts) == 1 || isPreloaded || !view.IsFile(files.Child(folder, "__init__.py")) {
		return "", 0
	}
	folder = dir
	for i, part := range name.parts {
		entries, err := view.List(folder)
		if err != nil || len(entries) == 0 { // a git submodule that is not checked out is empty
			return "", 0
		}
		hasFile := slices.ContainsFunc(entries, func(e files.Entry) bool { return strings.HasPrefix(e.Name, part+".") })
		_, hasFolder := files.Find(entries, part)
		child := files.Child(folder, part)
		switch {
		case hasFolder && (!hasFile || view.IsFile(files.Child(child, "__init__.py"))):
			folder = child
		case hasFile || i == 0 || isGenerated(view, dir, child):
			return "", 0
		default:
			return folder, i
		}
	}
	return "", 0
}

func isGenerated(view *files.View, dir, module string) bool {
	top := cmp.Or(view.GitRoot(dir), dir)
	asFile, _ := view.Ignored(top, module+".py", false)
	asFolder, _ := view.Ignored(top, module, true)
	return asFile || asFolder
}

// mayDefine reports whether a package may have a value with a name.
func mayDefine(view *files.View, folder, name string) bool {
	path := files.Child(folder, "__init__.py")
	file := view.Read(path)
	isUnread := file.Err != nil && view.Exists(path)
	return name == "*" || strings.HasPrefix(name, "__") || isUnread || strings.Contains(file.Text, name) || bindsAnyName().MatchString(file.Text)
}

func modulesIn(view *files.View, folder string) (names []string) {
	entries, _ := view.List(folder)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name, ".py"); ok || entry.Kind == files.Folder {
			names = append(names, name)
		}
	}
	return names
}

// importsAreChanged reports whether a local module that is loaded up to an import may change how Python finds modules.
func importsAreChanged(view *files.View, dir string, script *python.Module, last *python.Import) bool {
	var loaded []string
	for _, statement := range script.Imports[:slices.Index(script.Imports, last)+1] {
		if statement.Level == 0 {
			loaded = appendLoaded(view, loaded, dir, statement)
		}
	}
	for i := 0; i < len(loaded); i++ {
		file := view.Read(loaded[i])
		if len(loaded) > maxImported || file.Err != nil || changesImports().MatchString(file.Text) {
			return true
		}
		for _, statement := range Module(file).Imports {
			base := dir
			if statement.Level > 0 {
				base = filepath.Join(loaded[i], strings.Repeat("../", statement.Level))
			}
			loaded = appendLoaded(view, loaded, base, statement)
		}
	}
	return false
}

// appendLoaded adds the files below a folder that an import loads.
func appendLoaded(view *files.View, loaded []string, base string, statement *python.Import) []string {
	for _, name := range namesOf(statement) {
		folder := base
		for _, part := range name.parts {
			if !view.IsFolder(folder) {
				break
			}
			folder = files.Child(folder, part)
			for _, path := range []string{folder + ".py", files.Child(folder, "__init__.py")} {
				if view.IsFile(path) && !slices.Contains(loaded, path) {
					loaded = append(loaded, path)
				}
			}
		}
	}
	return loaded
}
