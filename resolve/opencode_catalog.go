package resolve

// openCodeCatalog adds the skills of an HTTP catalog that the settings name.
func openCodeCatalog(s *setup, url string, at Place) {
	s.notes = append(s.notes, Note{Kind: "source-missing", Path: at.Path, Span: at.Span, Impact: Advice, Cause: url + " is not fetched"})
}
