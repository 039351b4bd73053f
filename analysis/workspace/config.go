package workspace

import (
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// configFor returns the nearest configuration above a file, within its repository.
func (s *Snapshot) configFor(path string) *config.Config { return s.configIn(files.Parent(path)) }

// ConfigNaming returns the configuration file that applies to a file, and whether an override there names its runtimes.
func (s *Snapshot) ConfigNaming(path string) (file string, byOverride bool) {
	cfg := s.configFor(path)
	return cfg.File(), !slices.Equal(cfg.RuntimesFor(path), cfg.Runtimes)
}

func (s *Snapshot) configIn(dir string) *config.Config {
	return s.recentConfigs.Get(dir, func(dir string) *config.Config {
		// The table has only parents and folders with their own configuration, so that it does not grow with the skills.
		if parent := files.Parent(dir); parent != dir && !s.startsConfig(dir) {
			dir = parent
		}
		return s.configs.Get(dir, s.findConfig)
	})
}

// startsConfig reports whether a folder does not inherit its parent's configuration.
func (s *Snapshot) startsConfig(dir string) bool {
	return s.View.Exists(files.Child(dir, config.FileName)) || s.View.Exists(files.Child(dir, ".git"))
}

func (s *Snapshot) findConfig(dir string) *config.Config {
	parent, path := files.Parent(dir), files.Child(dir, config.FileName)
	switch {
	case s.View.Exists(path):
		return s.applied(*parseConfig(dir, s.View.Read(path)))
	case parent == dir || s.startsConfig(dir):
		return s.applied(config.Config{})
	default:
		return s.configs.Get(parent, s.findConfig)
	}
}

// applied returns a configuration under the snapshot's options.
func (s *Snapshot) applied(cfg config.Config) *config.Config {
	cfg.KeepsSuppressed, cfg.NoIgnores = true, s.options.NoIgnores
	return &cfg
}

type configKey struct{ dir string }

func parseConfig(dir string, file *files.File) *config.Config {
	return memo.Of(&file.Derived, configKey{dir}, func() *config.Config {
		return config.Parse(dir, file.Text, config.Names{Runtimes: resolve.Names(), Rules: rule.Names()})
	})
}

func (s *Snapshot) checkConfig(path string) []finding.Finding {
	if err := s.View.Read(path).Err; err != nil {
		return []finding.Finding{analysis.Unreadable(path, err)}
	}
	cfg := s.configFor(path)
	return analysis.CheckConfig(path, s.projectOf(s.View, cfg), s.schemaProblems(cfg))
}
