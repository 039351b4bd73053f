package audit

import (
	"cmp"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/internal/effects"
	"skillsp/internal/message"
	"skillsp/internal/script"
	"skillsp/internal/tree"
	"skillsp/schema/config"
	"skillsp/schema/skill"
)

var (
	shellExtensions  = strings.Fields(".sh .bash .zsh .ksh .command .envrc .bashrc .zshrc .profile")
	scriptExtensions = strings.Fields(`.py .pyw .pyi .js .mjs .cjs .jsx .ts .mts .cts .tsx .vue .svelte .astro .rb .rake .pl .pm .php .lua .r .ps1 .psm1
		.bat .cmd .vbs .fish .csh .nu .awk .sed .jq .applescript .go .rs .swift .java .kt .kts .gradle .groovy .scala .cs .csx .fs .fsx .vb .c .h .cc .cpp
		.hpp .m .mm .zig .nim .ex .exs .erl .hs .ml .clj .el .jl .dart .tcl .exp .sql .tf .nix .ipynb .bats .sol .lean .ql
		.bicep .s .asm .mk .cmake .gyp .dockerfile`)
	scriptNames      = strings.Fields("makefile justfile dockerfile rakefile")
	binaryExtensions = strings.Fields(".exe .dll .so .dylib .node .wasm .jar .class .pyc .whl .zip .gz .tgz .tar .mcpb .dxt")
	dataExtensions   = strings.Fields(".json .jsonc .json5 .jsonl .ndjson .yaml .yml .toml .xml .csv .tsv .sarif .hook")
	// textExtensions are the extensions of prose, styles, drawings and plain settings. No program runs such a file unless it is told to.
	textExtensions = strings.Fields(`.txt .text .rst .adoc .org .tex .bib .bst .sty .cls .mdx .mdc .html .htm .css .scss .sass .less .svg .xsd .dtd .dot
		.mmd .mermaid .puml .drawio .excalidraw .ini .cfg .conf .properties .env .lock .sum .mod .map .log .diff .patch .snap .po .pot .srt .vtt
		.graphql .gql .proto .pem .crt .typed .cff .webmanifest .gitkeep .keep .gitattributes .gitmodules .editorconfig .nvmrc .prettierrc
		.python-version .tool-versions`)
	// templateExtensions say nothing about the kind of a file, so the rest of its name decides.
	templateExtensions = strings.Fields(".tmpl .tpl .template .example .sample .j2 .jinja .jinja2 .hbs .mustache .in .bak .orig .dist")
)

func isDataName(path string) bool {
	return slices.Contains(dataExtensions, strings.ToLower(filepath.Ext(path)))
}

// isKnownText reports whether a lower-case name belongs to a file that contains no code.
func isKnownText(name string) bool {
	extension := filepath.Ext(name)
	if slices.Contains(templateExtensions, extension) {
		return isKnownText(strings.TrimSuffix(name, extension))
	}
	return extension == "" || isDataName(name) || skill.IsMarkdown(name) || slices.Contains(textExtensions, extension) ||
		strings.HasSuffix(extension, "ignore") || strings.HasPrefix(name, ".env.") || isNotice(strings.TrimSuffix(name, extension))
}

// byContent reads a bundled file. Its name or its content can make it a script. A harmless name does not overrule the content.
func (s *source) byContent(run bool) {
	name, extension := strings.ToLower(filepath.Base(s.path)), strings.ToLower(filepath.Ext(s.path))
	if slices.Contains(templateExtensions, extension) { // deploy.sh.tmpl is read as the script that it will be
		extension = cmp.Or(filepath.Ext(strings.TrimSuffix(name, extension)), extension)
	}
	isShell := slices.Contains(shellExtensions, extension) || script.NamesShell(s.src)
	named := isShell || slices.Contains(scriptExtensions, extension) || slices.Contains(scriptNames, name) || strings.HasPrefix(s.src, "#!")
	folder := filepath.Base(filepath.Dir(s.path))
	head := s.src[:min(len(s.src), 8000)]
	amongScripts := folder == "bin" || folder == "scripts" || folder == "hooks"
	named = named || !isKnownText(name) && !isBinary(head) && amongScripts && !strings.HasPrefix(name, ".")
	bare := extension == "" && s.view.IsFile(s.path) &&
		(amongScripts || !isNotice(name) && (name == filepath.Base(s.path) || s.view.IsExecutable(s.path)))
	switch {
	case isMacOSMetadata(name, head) && !run:
	case tree.IsUTF16(s.src):
		s.unread(s.path, message.New("it is in UTF-16"))
	case !named && isBinary(head) || slices.Contains(binaryExtensions, extension):
		if run || bare || !isMedia(head, extension) {
			s.addFile(Binary, s.path)
		}
	case named || bare || run:
		s.addFile(Script, s.path)
		language := languageOf(extension, s.src)
		if isShell || !named && (run || amongScripts || s.view.IsExecutable(s.path)) {
			language = effects.Shell
		}
		s.script(isShell || !named, language)
		s.hiddenCharacters()
	case !utf8.ValidString(s.src) && isMedia(head, extension):
	case skill.IsMarkdown(s.path):
		s.markdown()
		s.hiddenCharacters()
	default:
		s.data(name, extension)
		s.hiddenCharacters()
	}
}

// isMacOSMetadata reports whether a file is one of those that macOS leaves in every archive.
func isMacOSMetadata(name, head string) bool {
	return strings.HasPrefix(name, "._") && strings.HasPrefix(head, "\x00\x05\x16\x07") ||
		name == ".ds_store" && strings.HasPrefix(head, "\x00\x00\x00\x01Bud1")
}

func isBinary(head string) bool {
	return strings.Contains(head, "\x00") || !utf8.ValidString(head) && http.DetectContentType([]byte(head)) == "application/octet-stream"
}

func isNotice(name string) bool {
	return slices.Contains([]string{"license", "licence", "notice", "readme", "copying", "authors"}, name)
}

// isMedia reports whether both name and content say picture, sound, font or PDF.
func isMedia(head, extension string) bool {
	kind, _, _ := strings.Cut(http.DetectContentType([]byte(head)), "/")
	return (slices.Contains([]string{"image", "audio", "video", "font"}, kind) || strings.HasPrefix(head, "%PDF-")) &&
		slices.Contains(strings.Fields(".png .jpg .jpeg .gif .webp .ico .bmp .mp3 .mp4 .wav .webm .ttf .otf .woff .woff2 .pdf"), extension)
}

// data reads a text that is neither Markdown nor known to be a script.
func (s *source) data(name, extension string) {
	switch {
	case name == config.FileName:
		s.configuration()
	case name == packageName:
		s.npmPackage()
	case !isKnownText(name) && strings.TrimSpace(s.src) != "":
		s.unknownKind()
	case extension == ".html" || extension == ".htm":
		if strings.Contains(strings.ToLower(s.src), "<script") {
			s.addFile(Script, s.path)
			s.script(false, 0)
		}
	}
	s.suppressions()
	if !isNotice(strings.TrimSuffix(name, extension)) {
		s.urls(s.src, TextHost, from(0))
	}
}
