package plugins

import (
	"path/filepath"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver/frontmatter"
)

// Installer is the commands with which a user gives a runtime a plugin from a local folder.
type Installer struct {
	AddMarketplace string // takes the marketplace's folder
	Install        string // takes PLUGIN@MARKETPLACE
	Direct         string // takes the folder of a plugin that is in no marketplace; "" if there is no such command
}

// FromMarketplace returns the advice for an entry of the marketplace in dir.
func (in Installer) FromMarketplace(dir string, marketplace, entry *tree.Node) message.Message {
	plugin, market := entry.Get("name").Str(), marketplace.Get("name").Str()
	// The command may be pasted into a shell, so it takes only plain names from a file.
	if plugin == "" || market == "" || plugin[0] == '-' || !frontmatter.IsKey(plugin+market, "-_."+frontmatter.Digits) {
		plugin, market = "PLUGIN", "MARKETPLACE"
	}
	return message.New(`Install its plugin: in %s, run "%s ./" and then "%s %s@%s".`, filepath.ToSlash(dir), in.AddMarketplace, in.Install, plugin, market)
}

// FromOwnMarketplace returns the command that installs a plugin whose folder is also a marketplace with its name.
func (in Installer) FromOwnMarketplace(folder, name string) string {
	return in.AddMarketplace + " " + folder + " && " + in.Install + " " + name + "@" + name
}

// FromFolder returns the advice for a plugin that no marketplace lists.
func (in Installer) FromFolder(dir string) message.Message {
	if in.Direct == "" {
		return message.New(`List its plugin in a marketplace, and install it with "%s" and "%s".`, in.AddMarketplace, in.Install)
	}
	return message.New(`To load its plugin, run "%s ./" in %s.`, in.Direct, filepath.ToSlash(dir))
}

func (p *Plugin) installAdvice() message.Message {
	if p.Entry == nil {
		return p.format.Installer.FromFolder(p.Dir)
	}
	return p.format.Installer.FromMarketplace(p.Entry.Marketplace.Dir, p.Entry.Marketplace.Root, p.Entry.Node)
}
