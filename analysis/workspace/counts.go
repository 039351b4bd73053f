package workspace

// Counts says how many files of each kind a check has judged. A file that several paths reach counts once.
type Counts struct {
	Skills, Subagents, Commands, Hooks, Manifests, Marketplaces int
	Settings, Catalogs, Others                                  int
}

// Plus returns the sum of two checks.
func (c Counts) Plus(o Counts) Counts {
	return Counts{
		c.Skills + o.Skills, c.Subagents + o.Subagents, c.Commands + o.Commands, c.Hooks + o.Hooks, c.Manifests + o.Manifests,
		c.Marketplaces + o.Marketplaces, c.Settings + o.Settings, c.Catalogs + o.Catalogs, c.Others + o.Others,
	}
}

func (d *discovery) count(subjects []string) (c Counts) {
	byKind := map[Kind]*int{
		SubagentFile: &c.Subagents, CommandFile: &c.Commands, HooksFile: &c.Hooks, ManifestFile: &c.Manifests,
		MarketplaceFile: &c.Marketplaces, SettingsFile: &c.Settings, CatalogFile: &c.Catalogs,
	}
	for _, path := range subjects {
		if d.skills[path] {
			c.Skills++
		} else if n, ok := byKind[d.checkedAs(path).kind]; ok {
			*n++
		} else if kind := d.checkedAs(path).kind; kind != ProjectReadme && kind != PolicyFolder {
			c.Others++
		}
	}
	return c
}
