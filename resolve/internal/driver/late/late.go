// Package late models skills that a runtime finds only after a tool has touched
// a file. It must not know any one runtime.
package late

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
)

// PackagePlace returns the runtime's own source that contains path, in a folder
// below the launch folder.
func PackagePlace(s *driver.Setup, path string) (folders.Known, bool) {
	for dir := range files.Upward(files.Parent(path)) {
		if at := folders.KnownAt(dir); at.Folder+"/"+filepath.Base(dir) == s.Model.Reads[0] {
			return at, at.Base != s.Launch && files.Within(s.Launch, at.Base)
		}
	}
	return folders.Known{}, false
}

// AwaitTouch hides a skill that waits for a file, unless a tool has touched such a file.
func AwaitTouch(d *driver.Draft) {
	if dir := d.Source.AfterTouchIn; dir != "" {
		d.Activated = slices.ContainsFunc(d.Setup.Host.TouchedFiles, func(file string) bool { return files.Within(dir, file) })
		if !d.Activated {
			d.Hide(message.New("it is found only once a tool touches a file below %s", d.Setup.PathOf(dir)))
		}
	}
	if len(d.Summary.Paths) == 0 {
		return
	}
	d.Activated = matchTouched(d)
	if !d.Activated {
		d.Hide(message.New("it waits until a tool touches a file that matches %s", anyOf(d.Summary.Paths)))
	}
}

// matchTouched reports whether a touched file matches one of the skill's globs. It records an effect for each file.
func matchTouched(d *driver.Draft) (matched bool) {
	globs := d.Summary.Paths
	for _, file := range d.Setup.Host.TouchedFiles {
		rel, inside := files.Below(d.Setup.Launch, file)
		fromLaunch := message.Path{Full: file, Shown: rel}
		i := slices.IndexFunc(globs, func(g string) bool { return d.Setup.Model.MatchesPath(g, rel) })
		var effect message.Message
		switch {
		case !inside:
			effect = message.New("%s is outside the launch folder, so paths cannot match it", d.Setup.PathOf(file))
		case i < 0:
			effect = message.New("%s matches no glob in paths; a glob has to cover the whole path", fromLaunch)
		default:
			matched = true
			effect = message.New("%s matches %s in paths", fromLaunch, globs[i])
		}
		d.SettingEffects = append(d.SettingEffects, effect)
	}
	return matched
}

// anyOf lists the first few globs as alternatives.
func anyOf(globs []string) message.Message {
	shown := make([]string, len(globs))
	for i, pattern := range globs {
		shown[i] = text.Excerpt(pattern)
	}
	return message.OrMore(shown, 4)
}
