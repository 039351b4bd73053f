package server

// refresh has the editor ask for lenses and hints again. By itself it does so
// only after an edit to their own file. Nothing is computed here, so a token
// is counted only when it is shown.
func (p *publisher) refresh(st *state) {
	if st.can.views {
		_ = p.conn.Notify(p.life, "skillsp/didChange", struct{}{})
	}
	onlyEdited := st.nonEditChanges == p.nonEditChanges && len(st.open) == 1 && !p.wasPending
	p.nonEditChanges = st.nonEditChanges
	p.wasPending = false
	if len(st.open) == 0 || onlyEdited {
		return
	}
	if st.can.refreshLenses {
		go func() { _ = p.client.CodeLensRefresh(p.life) }()
	}
	if st.can.refreshHints {
		go func() { _ = p.client.InlayHintRefresh(p.life) }()
	}
}
