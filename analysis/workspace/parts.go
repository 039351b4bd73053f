package workspace

import (
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/resolve"
)

// Parts returns what a file other than a skill or settings is to the runtimes that judge it.
func (s *Snapshot) Parts(path string) []resolve.Part {
	return s.Site(path).Parts(path, s.named(s.configFor(path).RuntimesFor(path)))
}

// isPart asks every runtime, since the scan cannot afford to look for a configuration at each file.
func isPart(kind resolve.PartKind) func(*Snapshot, *resolve.Site, string) bool {
	return func(_ *Snapshot, site *resolve.Site, path string) bool {
		return site.IsPart(path, kind)
	}
}

func (s *Snapshot) checkPart(path string) []finding.Finding {
	if cfg := s.configFor(path); !cfg.Excludes(path) {
		findings := analysis.CheckPart(s.Site(path), s.Parts(path), s.options.removed, cfg)
		if len(s.options.Runtimes) > 0 && !slices.Contains(s.options.Runtimes, "all") {
			findings = append(findings, analysis.CheckPort(s.Site(path), path, s.named(nil), cfg)...)
		}
		return append(silenceExcluded(cfg, findings), s.checkKeys(path)...)
	}
	return nil
}
