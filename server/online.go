package server

import (
	"maps"
	"slices"
	"time"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
)

// How long a catalog's answer is kept before a save or an opened file asks again.
const (
	keepCatalog = 10 * time.Minute
	keepFailure = 10 * time.Second
)

// fetchLoop fetches remote catalogs when the user's own settings allow it.
// Typing never wakes it.
func (s *server) fetchLoop() {
	due := map[string]time.Time{}
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.refetch:
			_ = s.guard(message.New("the fetching of catalogs"), func() { s.fetch(due) })
		}
	}
}

func (s *server) fetch(due map[string]time.Time) {
	s.mu.Lock() // the update that raised the signal may still be under way
	st := s.current.Load()
	s.mu.Unlock()
	if !st.settings.Online {
		clear(due)
		return
	}
	urls := st.snapshot.SavedCatalogs(slices.Concat(st.roots, slices.Collect(maps.Keys(st.open))))
	urls = slices.DeleteFunc(urls, func(url string) bool { return time.Now().Before(due[url]) })
	if len(urls) == 0 {
		return
	}
	fetched := workspace.Fetch(s.life, urls)
	for url, remote := range fetched {
		due[url] = time.Now().Add(keepCatalog)
		if remote.Err != nil {
			due[url] = time.Now().Add(keepFailure)
		}
	}
	s.update(func(st *state) { st.snapshot = st.snapshot.WithCatalogs(fetched) })
}
