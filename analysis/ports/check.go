package ports

import (
	"slices"

	"skillsp/analysis/finding"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// Check returns one finding for each plugin that a manifest or a marketplace describes, if the runtimes lose any of its parts.
func Check(site *resolve.Site, path string, runtimes []*resolve.Runtime) (findings []finding.Finding) {
	var dirs []string
	for _, part := range site.Parts(path, nil) {
		if part.Kind == resolve.Manifest {
			dirs = append(dirs, part.Plugin)
		}
		for _, release := range site.Releases(part) {
			dirs = append(dirs, release.Dir)
		}
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		port := site.Port(dir, resolve.PluginFormat())
		if port == nil || port.Manifest != path {
			continue
		}
		if f, ok := lossesOf(site, port, runtimes); ok {
			findings = append(findings, f)
		}
	}
	return findings
}

func lossesOf(site *resolve.Site, port *resolve.Port, runtimes []*resolve.Runtime) (finding.Finding, bool) {
	f := finding.Finding{Path: port.Manifest, Span: text.At(0), Rule: rule.PortLoses, Severity: rule.Info}
	var losses []message.Message
	losers := map[message.Message][]message.Message{}
	before := port.To(port.Origin)
	for _, r := range runtimes {
		loss := lossOf(before, port.To(r))
		if loss.IsZero() || r.IsFormat() {
			continue
		}
		f.Runtimes = append(f.Runtimes, r.Name)
		losses, losers[loss] = finding.AppendNew(losses, loss), append(losers[loss], r.Actor())
	}
	for i, loss := range losses {
		losses[i] = message.New("%s will not load %s from this plugin", message.And(losers[loss]), loss)
	}
	f.Message = message.Sentences(
		message.Sentence(message.Clauses(losses...)), message.New("For the reasons, run skillsp explain on the plugin's folder (%s).", site.PathOf(port.Dir)),
	)
	return f, losses != nil
}

// lossOf counts the parts that only the port loses. A manifest is no loss in itself, and a skill has findings of its own.
func lossOf(before, after []resolve.PortedPart) message.Message {
	var lost []resolve.PortedPart
	for i, part := range after {
		if part.Result == resolve.Lost && before[i].Result != resolve.Lost && part.Kind != resolve.Manifest && part.Kind != resolve.SkillPart {
			lost = append(lost, part)
		}
	}
	var counts []message.Message
	for _, parts := range ByKind(lost) {
		counts = append(counts, Count(parts))
	}
	if counts == nil {
		return message.Message{}
	}
	return message.And(counts)
}
