// Package late models skills that a runtime finds only after a tool has touched
// a file. It must not know any one runtime.
package late

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/glob"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
)

// PackagePlace returns the runtime's own source that holds path, in a folder
// below the launch folder.
func PackagePlace(s *driver.Setup, path string) (folders.Known, bool) {
	for dir := range files.Upward(files.Parent(path)) {
		if at := folders.KnownAt(dir); at.Folder+"/"+filepath.Base(dir) == s.Model.Reads[0] {
			return at, at.Base != s.Launch && files.Within(s.Launch, at.Base)
		}
	}
	return folders.Known{}, false
}

// AwaitTouch hides a skill that waits for a file, unless such a file is touched.
func AwaitTouch(d *driver.Draft) {
	site := d.Setup
	touched := site.Host.Touching
	if dir := d.Source.Late; dir != "" {
		if d.Activated = slices.ContainsFunc(touched, func(file string) bool { return files.Within(dir, file) }); !d.Activated {
			d.Hide(message.New("it is found only once a tool touches a file below %s", site.Show(dir)))
		}
	}
	gates := d.Reading.Paths
	if len(gates) == 0 {
		return
	}
	open := false
	for _, file := range touched {
		rel, inside := files.Below(site.Launch, file)
		switch i := slices.IndexFunc(gates, func(g string) bool { return glob.Match(g, rel) }); {
		case !inside:
			d.Rulings = append(d.Rulings, site.Show(file)+" lies outside the launch folder, so paths cannot match it")
		case i < 0:
			d.Rulings = append(d.Rulings, rel+" matches no glob in paths; a glob has to cover the whole path")
		default:
			open, d.Rulings = true, append(d.Rulings, rel+" matches "+gates[i]+" in paths")
		}
	}
	if d.Activated = open; !open {
		d.Hide(message.New("it waits until a tool touches a file that matches %s", text.Excerpt(strings.Join(gates, " or "))))
	}
}
