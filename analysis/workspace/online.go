package workspace

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"skillsp/schema/catalog"
)

const catalogsAtOnce = 8

// Online returns a snapshot that has the remote catalogs which affect paths
// and the settings below them. Unless the user allows it, it fetches nothing.
func (s *Snapshot) Online(ctx context.Context, paths []string) *Snapshot {
	if !s.options.Host.Online {
		return s
	}
	if len(paths) == 0 {
		paths = []string{s.options.Launch}
	}
	paths = slices.Clone(paths)
	for path, wanted := range s.discover(paths).others {
		if wanted {
			paths = append(paths, path)
		}
	}
	return s.WithCatalogs(Fetch(ctx, s.catalogs(paths)))
}

// SavedCatalogs returns the URLs of the catalogs that affect paths. It reads
// the settings on the disk, and ignores unsaved edits.
func (s *Snapshot) SavedCatalogs(paths []string) []string { return New(s.options).catalogs(paths) }

func (s *Snapshot) catalogs(paths []string) []string {
	var urls []string
	for _, path := range paths {
		for _, r := range s.namedOrAll() {
			urls = append(urls, s.Site(path).Catalogs(r, path)...)
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}

// Fetch downloads catalogs, and returns the outcome for each URL.
func Fetch(ctx context.Context, urls []string) map[string]*catalog.Remote {
	remotes := make([]*catalog.Remote, len(urls))
	var group errgroup.Group
	group.SetLimit(catalogsAtOnce)
	for i, url := range urls {
		group.Go(func() error {
			remotes[i] = catalog.Fetch(ctx, url)
			return nil
		})
	}
	_ = group.Wait() // no task returns an error
	byURL := map[string]*catalog.Remote{}
	for i, url := range urls {
		byURL[url] = remotes[i]
	}
	return byURL
}

// WithCatalogs returns a snapshot that also knows the given remote catalogs.
func (s *Snapshot) WithCatalogs(fetched map[string]*catalog.Remote) *Snapshot {
	options := s.options
	options.Host.Catalogs = map[string]*catalog.Remote{}
	maps.Copy(options.Host.Catalogs, s.options.Host.Catalogs)
	maps.Copy(options.Host.Catalogs, fetched)
	return newSnapshot(s.View, options)
}

// UnreachableCatalogs returns the catalogs whose index could not be fetched, by URL.
func (s *Snapshot) UnreachableCatalogs() []*catalog.Remote {
	var failed []*catalog.Remote
	for _, url := range slices.Sorted(maps.Keys(s.options.Host.Catalogs)) {
		if remote := s.options.Host.Catalogs[url]; remote.Err != nil {
			failed = append(failed, remote)
		}
	}
	return failed
}
