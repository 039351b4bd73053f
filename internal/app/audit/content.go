package audit

import (
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/internal/base/script"
	"skillsp/internal/base/tree"
	"skillsp/internal/config"
	"skillsp/internal/skill"
)

var (
	shellExtensions  = strings.Fields(".sh .bash .zsh .ksh .command")
	scriptExtensions = strings.Fields(".py .pyw .js .mjs .cjs .jsx .ts .mts .cts .tsx .rb .pl .php .lua .r .ps1 .psm1 .bat .cmd .vbs .fish .awk .applescript .go .rs .swift .java .kt .cs .c .cpp .ipynb .mk")
	scriptNames      = strings.Fields("makefile justfile dockerfile rakefile")
	binaryExtensions = strings.Fields(".exe .dll .so .dylib .node .wasm .jar .class .pyc .whl .zip .gz .tgz .tar")
)

// byContent reads a bundled file. A name can make it a script, but cannot keep it from being one.
func (s *source) byContent(run bool) {
	name, extension := strings.ToLower(filepath.Base(s.path)), strings.ToLower(filepath.Ext(s.path))
	isShell := slices.Contains(shellExtensions, extension) || script.NamesShell(s.src)
	named := isShell || slices.Contains(scriptExtensions, extension) || slices.Contains(scriptNames, name) || strings.HasPrefix(s.src, "#!")
	folder := filepath.Base(filepath.Dir(s.path))
	bare := extension == "" && s.view.IsFile(s.path) && (folder == "bin" || folder == "scripts" || folder == "hooks" || !isNotice(name) && (name == filepath.Base(s.path) || s.view.IsExecutable(s.path)))
	head := s.src[:min(len(s.src), 8000)]
	switch {
	case strings.HasPrefix(name, "._") && strings.HasPrefix(head, "\x00\x05\x16\x07") && !run, name == ".ds_store" && strings.HasPrefix(head, "\x00\x00\x00\x01Bud1") && !run:
		// macOS leaves these in every archive.
	case tree.IsUTF16(s.src):
		s.unread(s.path, "it is in UTF-16")
	case !named && isBinary(head) || slices.Contains(binaryExtensions, extension):
		if run || bare || !isMedia(head, extension) {
			s.addFile(Binary, s.path, "")
		}
	case named || bare || run:
		s.addFile(Script, s.path, "")
		s.script(isShell || !named)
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
	case name == "package.json":
		for _, pair := range tree.ParseJSON(s.src).Root.Get("scripts").Entries() {
			// npm does not prepare a package that is installed already.
			if event := pair.Key.Text; slices.Contains([]string{"preinstall", "install", "postinstall"}, event) || event == "prepare" && !s.isPackaged(s.path) {
				s.command(Hook, "npm "+event+": ", pair.Value, nil)
			}
		}
	case extension == ".html" || extension == ".htm":
		if strings.Contains(strings.ToLower(s.src), "<script") {
			s.addFile(Script, s.path, "")
			s.script(false)
		}
	}
	s.suppressions()
	if !isNotice(strings.TrimSuffix(name, extension)) {
		s.urls(s.src, TextHost, from(0))
	}
}
