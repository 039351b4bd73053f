package plugins

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
)

// Parts returns the readers of manifests and marketplaces. A file that other
// runtimes read too is borrowed, unless the plugin is meant for this one.
func (f *Format) Parts() (readers []driver.PartReader) {
	for _, borrowed := range []bool{false, true} {
		readers = append(readers, driver.PartReader{
			Kind: driver.Manifest, Fields: f.Fields, Variables: f.Variables, Borrowed: borrowed, Paths: pathsOf(f.Manifests),
			Match: func(s *driver.Setup, path string) (string, bool) {
				if p, _ := f.manifest(s, path); p != nil && p.own != borrowed {
					return p.Dir, true
				}
				return "", false
			},
			Notes: func(s *driver.Setup, part driver.Part) []driver.Note {
				_, file := f.manifest(s, part.Path)
				return file.Found
			},
		}, driver.PartReader{
			Kind: driver.Marketplace, Borrowed: borrowed, Paths: pathsOf(f.Marketplaces),
			Match: func(s *driver.Setup, path string) (string, bool) {
				m := f.marketplace(s, path)
				return "", m != nil && m.own != borrowed
			},
			Notes: func(s *driver.Setup, part driver.Part) []driver.Note {
				return f.marketplace(s, part.Path).Found
			},
		})
	}
	return readers
}

func pathsOf(locations []Location) (paths []string) {
	for _, at := range locations {
		paths = append(paths, at.Path)
	}
	return paths
}

// folderOf returns the folder in which a file has this location.
func (at Location) folderOf(path string) (dir string, ok bool) {
	if rest, ok := strings.CutSuffix(filepath.ToSlash(path), at.Path); !ok || !strings.HasSuffix(rest, "/") {
		return "", false
	}
	dir = filepath.Clean(path[:len(path)-len(at.Path)])
	// The plugin.json in .claude-plugin is not the manifest of a plugin whose folder is .claude-plugin.
	return dir, strings.Contains(at.Path, "/") || !strings.HasSuffix(dir, "-plugin") || filepath.Base(dir)[0] != '.'
}

// manifest returns the plugin for which the runtime opens a file, or nil.
func (f *Format) manifest(s *driver.Setup, path string) (*Plugin, *File) {
	var dir string
	for _, at := range f.Manifests {
		if outer, ok := at.folderOf(path); ok && (dir == "" || len(outer) < len(dir)) {
			dir = outer
		}
	}
	if dir == "" {
		return nil, nil
	}
	if p := f.At(s, dir); p != nil {
		for _, file := range append(slices.Clip(p.others), p.Manifest) {
			if file.Path == path {
				return p, file
			}
		}
	}
	return nil, nil
}

// marketplace returns the marketplace that the runtime reads from a file, or nil.
func (f *Format) marketplace(s *driver.Setup, path string) *Marketplace {
	for _, at := range f.Marketplaces {
		if dir, ok := at.folderOf(path); ok {
			if all := f.marketplacesAt(s, dir); len(all) > 0 && all[0].Path == path {
				return all[0]
			}
		}
	}
	return nil
}
