package opencode

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/catalog"
	"skillsp/schema/rule"
)

// addCatalog adds the skills of an HTTP catalog that the settings name,
// if the host has fetched it.
func addCatalog(s *driver.Setup, url string, at driver.Place) {
	note := func(n driver.Note) {
		n.Path, n.Span = at.Path, at.Span
		if at.Path != "" {
			s.Notes = append(s.Notes, n)
		}
	}
	unfetched := driver.Note{
		Rule: rule.CatalogNotFetched, Impact: driver.Advice,
		Cause: message.New("This catalog is not fetched, so its skills are left out here"),
	}
	// Someone else's settings could otherwise send the user's secrets to any server.
	if at.Path != "" && !isLiteral(at.Span.In(s.View.Read(at.Path).Text), url) {
		unfetched.Advice = message.New("skillsp does not fetch a URL that takes a part from the environment or a file.")
		note(unfetched)
		return
	}
	s.Catalogs = append(s.Catalogs, url)
	remote := s.Host.Catalogs[url]
	switch {
	case !s.Host.Online:
		unfetched.Advice = message.New("Pass --online, or set online in your editor.")
		note(unfetched)
	case remote == nil:
		unfetched.Advice = message.New("It is fetched in the background, once the file is saved.")
		note(unfetched)
	default:
		src := &driver.Source{Dir: remote.URL, Rank: s.NextRank(), Shape: s.Model.Shape, Named: at, Remote: remote}
		src.Named.Label = message.New(`"%s"`, remote.URL)
		s.Sources = append(slices.DeleteFunc(s.Sources, func(old *driver.Source) bool { return old.Dir == src.Dir }), src)
		if n, ok := remoteNote(remote); ok {
			note(n)
		}
	}
}

// isLiteral reports whether a JSON string is the URL itself, with no variable or file filled in.
func isLiteral(written, url string) bool {
	return tree.ParseJSON(written).Root.Str() == url && !strings.Contains(url, "{file:")
}

// remoteNote gives a catalog one note, for its worst problem. It is at most a
// warning, since the problem is seldom the reader's own, and may be temporary.
func remoteNote(remote *catalog.Remote) (driver.Note, bool) {
	note := driver.Note{Rule: rule.CatalogNotFetched, Impact: driver.Alters}
	if remote.Err != nil {
		note.Cause = message.New("skillsp cannot fetch %s from %s: %s", catalog.IndexName, remote.URL, remote.Err)
		note.Advice = message.New("Check the address: without the index, OpenCode loads none of its skills, cached or not.")
		return note, true
	}
	if len(remote.Index.Problems) > 0 {
		note.Rule = rule.CatalogInvalid
	}
	if problem, unusable := remote.Index.FatalProblem(); unusable {
		note.Effect = message.New("load nothing from this catalog")
		note.Cause = message.New("in its %s, %s", catalog.IndexName, problem.Cause)
		note.Advice = message.New("Tell its publisher.")
		return note, true
	}
	var lost []message.Message
	for _, problem := range remote.Index.Problems {
		lost = append(lost, message.New("in its %s, %s", catalog.IndexName, problem.Cause))
	}
	for _, d := range remote.Skills {
		if d.File.Err != nil {
			lost = append(lost, message.New("%s cannot be fetched, because %s", text.Excerpt(d.Entry+"/"+d.Name), d.File.Err))
		}
	}
	if len(lost) == 0 {
		return driver.Note{}, false
	}
	note.Effect = message.New("load only a part of this catalog")
	note.Cause = lost[0]
	note.Advice = message.New("Tell its publisher.")
	if len(lost) > 1 {
		note.Cause = message.New("%s (and %s)", note.Cause, message.Count(len(lost)-1, "more error"))
	}
	return note, true
}
